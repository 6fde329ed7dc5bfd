//! Reads the command line.

use crate::Result;
use crate::contenders::{Contender, Entry, Task};

pub const USAGE: &str = "\
Usage: rimlight-peers [--json] [--memory] [--rounds N] [WORKLOAD]... [CONTENDER]...

Naming workloads or contenders runs only those.

  --json      Print only the medians, as JSON
  --memory    Time nothing, and give the heap that a node takes in rimlight and in LVGL
  --rounds N  Give each contender N turns at each workload [default: 15]

On x86-64, RIMLIGHT_SIMD=avx2, sse4.2 or sse2 before `cargo run` limits all to those instructions, and leaves out vello_cpu.";

pub struct Options {
    pub json: bool,
    pub memory: bool,
    pub rounds: usize,
    pub entries: Vec<Entry>,
}

impl Options {
    pub fn parse(arguments: &[String]) -> Result<Self> {
        let (mut json, mut memory, mut rounds, mut tasks, mut contenders) = (false, false, 15, Vec::new(), Vec::new());
        let mut arguments = arguments.iter().map(String::as_str);
        while let Some(argument) = arguments.next() {
            match (argument, Task::named(argument), Contender::named(argument)) {
                ("--json", ..) => json = true,
                ("--memory", ..) => memory = true,
                ("--rounds", ..) => {
                    let count = arguments.next().and_then(|count| count.parse().ok());
                    rounds = count.filter(|&count| count > 0).ok_or("`--rounds` needs a whole number above 0")?;
                }
                (_, Some(task), _) => tasks.push(task),
                (_, _, Some(contender)) => contenders.push(contender),
                _ => return Err(unknown(argument).into()),
            }
        }
        let entries = Entry::all()
            .filter(|entry| tasks.is_empty() || tasks.contains(&entry.task))
            .filter(|entry| contenders.is_empty() || contenders.contains(&entry.contender));
        let entries = Vec::from_iter(entries);
        if entries.is_empty() {
            return Err("none of those contenders has any of those workloads".into());
        }
        Ok(Self { json, memory, rounds, entries })
    }
}

fn unknown(argument: &str) -> String {
    if argument.starts_with('-') {
        return format!("unknown option `{argument}`\n\n{USAGE}");
    }
    format!(
        "`{argument}` is neither a workload ({}) nor a contender ({})",
        Task::ALL.map(Task::name).join(", "),
        Contender::ALL.map(Contender::name).join(", ")
    )
}

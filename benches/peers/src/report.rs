//! Prints the medians, and how rimlight stands against its targets.

use crate::contenders::{Contender, Entry, Task};
use crate::timing::Medians;

/// The most that `dashboard` should cost, in copies of a frame.
const MOST_COPIES: f64 = 2.0;

/// How many times as fast as the fastest peer rimlight should be.
fn target(task: Task) -> f64 {
    match task {
        Task::Dashboard | Task::Scroll => 5.0,
        Task::FirstFrame | Task::OneValue => 1.5,
        Task::Labels => 20.0,
        Task::LabelsChanging => 6.0,
        Task::Chart | Task::Table => 3.0,
        Task::Paragraph | Task::ParagraphWorld | Task::Panel => 2.0,
        Task::Photo => 1.0,
    }
}

pub fn print_json(medians: &Medians) {
    let objects = medians.iter().map(|(Entry { task, contender }, median)| {
        format!(r#"{{"workload": "{}", "contender": "{}", "median_ms": {median:.6}}}"#, task.name(), contender.name())
    });
    println!("[{}]", Vec::from_iter(objects).join(",\n "));
}

pub fn print_tables(medians: &Medians) {
    let limit = crate::SIMD.map(|name| format!(", limited to {name}")).unwrap_or_default();
    println!("Medians in ms, on one thread of {}{limit}\n", processor().as_deref().unwrap_or("an unknown processor"));
    print_medians(medians);
    println!();
    let ratios = Vec::from_iter(Task::ALL.into_iter().filter_map(|task| against_peers(medians, task)));
    let ratios = Vec::from_iter(ratios.into_iter().chain(against_copying(medians)));
    if !ratios.is_empty() {
        println!("{}\n", ratios.join("\n"));
    }
}

fn find(medians: &Medians, task: Task, contender: Contender) -> Option<f64> {
    medians.iter().find(|(entry, _)| *entry == Entry { task, contender }).map(|&(_, median)| median)
}

fn print_medians(medians: &Medians) {
    let ran = |contender: &Contender| medians.iter().any(|(entry, _)| entry.contender == *contender);
    let columns = Vec::from_iter(Contender::ALL.into_iter().filter(ran));
    let width = |contender: Contender| (contender.name().len() + 1).max(12);
    let names = columns.iter().map(|&contender| format!("{:>1$}", contender.name(), width(contender)));
    println!("{:<16}{}", "", String::from_iter(names));
    for task in Task::ALL {
        let cells = columns.iter().map(|&contender| match find(medians, task, contender) {
            Some(median) => format!("{median:>0$.4}", width(contender)),
            None => " ".repeat(width(contender)),
        });
        let cells = String::from_iter(cells);
        if !cells.trim().is_empty() {
            println!("{:<16}{}", task.name(), cells.trim_end());
        }
    }
}

fn against_peers(medians: &Medians, task: Task) -> Option<String> {
    let peers = medians.iter().filter(|(entry, _)| entry.task == task && entry.contender.is_peer());
    let (fastest, median) = peers.min_by(|a, b| a.1.total_cmp(&b.1))?;
    let (ratio, least) = (median / find(medians, task, Contender::Rimlight)?, target(task));
    let meaning = format!("times as fast as {}", fastest.contender.name());
    Some(verdict(task, ratio, &meaning, &format!("at least {least}"), ratio >= least))
}

fn against_copying(medians: &Medians) -> Option<String> {
    let task = Task::Dashboard;
    let ratio = find(medians, task, Contender::Rimlight)? / find(medians, task, Contender::Memcpy)?;
    Some(verdict(task, ratio, "times as long as memcpy", &format!("at most {MOST_COPIES}"), ratio <= MOST_COPIES))
}

fn verdict(task: Task, ratio: f64, meaning: &str, target: &str, met: bool) -> String {
    format!("{:<16}{ratio:>11.2} {meaning:<36}{target}: {}", task.name(), if met { "met" } else { "MISSED" })
}

fn processor() -> Option<String> {
    let info = std::fs::read_to_string("/proc/cpuinfo").ok()?;
    let (_, name) = info.lines().find(|line| line.starts_with("model name"))?.split_once(':')?;
    Some(name.trim().to_owned())
}

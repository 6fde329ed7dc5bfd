//! The results as JUnit XML.

use quick_junit::{NonSuccessKind, Report, SerializeError, TestCase, TestCaseStatus, TestSuite};
use rimlight::testing::{Results, Verdict};

use super::{plain, spell_out};

pub fn report(title: &str, results: &Results) -> Result<String, SerializeError> {
    let mut suite = TestSuite::new(plain(title));
    for outcome in &results.outcomes {
        let mut status = TestCaseStatus::success();
        if let Verdict::Failed(failure) = &outcome.verdict {
            let description = spell_out(&failure.to_string(), &['\n']);
            status = TestCaseStatus::non_success(NonSuccessKind::Failure);
            status.set_message(plain(&failure.message)).set_description(description);
        }
        let mut case = TestCase::new(plain(&outcome.name), status);
        case.set_classname(plain(title)).set_time(outcome.time);
        suite.add_test_case(case);
    }
    Report::new("rimlight").add_test_suite(suite).to_string()
}

//! What a command found, for people or as JSON.

use std::io::Write;
use std::process::ExitCode;

use donut_content::problem::Problem;
use serde_json::{Value, json};

#[derive(Default)]
pub struct Report {
    pub text: Vec<String>,
    /// An object; `problems` and `warnings` are added to it.
    pub json: Value,
    pub problems: Vec<Problem>,
    /// Worth a look, but no reason to fail.
    pub warnings: Vec<Problem>,
}

impl Report {
    pub fn new(json: Value) -> Self {
        Self { json, ..Self::default() }
    }

    pub fn failing(mut self, problem: Problem) -> Self {
        self.problems.push(problem);
        self
    }

    pub fn say(&mut self, line: impl Into<String>) {
        self.text.push(line.into());
    }

    pub fn print(self, as_json: bool) -> ExitCode {
        let status = ExitCode::from(u8::from(!self.problems.is_empty()));
        match self.write(as_json) {
            // A reader that has closed the pipe has what it wanted.
            Err(error) if error.kind() != std::io::ErrorKind::BrokenPipe => {
                eprintln!("problem: cannot write the output: {error}");
                ExitCode::FAILURE
            }
            _ => status,
        }
    }

    fn write(mut self, as_json: bool) -> std::io::Result<()> {
        let mut out = std::io::BufWriter::new(std::io::stdout().lock());
        if as_json {
            self.json["problems"] = json!(self.problems);
            self.json["warnings"] = json!(self.warnings);
            writeln!(out, "{:#}", self.json)?;
        } else {
            let warnings = self.warnings.iter().map(|warning| format!("warning: {warning}"));
            let problems = self.problems.iter().map(|problem| format!("problem: {problem}"));
            for line in self.text.iter().cloned().chain(warnings).chain(problems) {
                // Text from a sheet must not drive the terminal.
                writeln!(out, "{}", line.replace(char::is_control, " "))?;
            }
        }
        out.flush()
    }
}

/// A problem with the whole of a named file.
pub fn in_file(file: &std::path::Path, error: impl std::fmt::Display) -> Problem {
    Problem::in_file(format!("{}: {error}", file.display()))
}

//! Builds a test program from one or more answers, and runs its jobs (see `exercises::judge`).
//!
//! The program contains a copy of the answer and a copy of the solution, each with an added
//! function that calls it. So the generated inputs are checked even if the learner changes `main`.

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

use exercises::judge::VERDICT;
use quote::ToTokens;

use crate::task::{FOLDER, Task};

/// A file that answers a task.
#[derive(Clone)]
pub struct Answer {
    pub task: Task,
    pub path: String,
    pub text: String,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Build {
    /// Showing the compiler's messages.
    Aloud,
    Silent,
    /// Silently, from copies of the answers whose loops count their iterations.
    Counting,
    Optimised,
}

pub struct Program(PathBuf);

impl Program {
    /// Returns `None` if the answers do not compile.
    pub fn build(answers: &[Answer], build: Build) -> Option<Program> {
        // The counting program has a name of its own, so that it does not overwrite the plain one,
        // which runs the examples afterwards.
        let purpose = if build == Build::Counting { "count" } else { "check" };
        let name = match answers {
            [answer] => format!("{purpose}_{}", answer.task.number()),
            _ => format!("{purpose}_all"),
        };
        // Cargo finds a program in `src/bin` without an entry in Cargo.toml. The sources are
        // removed after the build.
        let folder = Path::new("src").join("bin").join(&name);
        let whole = Path::new(FOLDER).join(&folder);
        write_sources(&whole, answers)
            .unwrap_or_else(|error| crate::give_up("write", &whole.to_string_lossy(), error));

        let mut cargo = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
        cargo.args(["rustc", "--quiet", "--message-format=json-render-diagnostics"]);
        cargo.args(["--bin", &name]).args((build == Build::Optimised).then_some("--release"));
        if let [answer] = answers {
            // Messages and panics name the learner's file, and not its copy.
            let copy = folder.join("yours_0.rs");
            cargo.arg("--").arg(format!("--remap-path-prefix={}={}", copy.display(), answer.path));
        }
        cargo.stderr(if build == Build::Aloud { Stdio::inherit() } else { Stdio::null() });
        let output = cargo.current_dir(FOLDER).output().expect("cargo starts");
        let _ = fs::remove_dir_all(&whole);
        let _ = fs::remove_dir(whole.parent()?);

        let messages = String::from_utf8_lossy(&output.stdout);
        let (path, _) = messages.rsplit_once(r#""executable":""#)?.1.split_once('"')?;
        Some(Program(path.replace(r"\\", r"\").into()))
    }

    pub fn job(&self, answer: usize, job: &str) -> Command {
        let mut command = Command::new(&self.0);
        command.arg(answer.to_string()).args(job.split_whitespace()).stdin(Stdio::null());
        command
    }

    /// Runs a job, and returns its output and its verdict. If the job ends without a verdict, the
    /// error holds the last lines of its stderr.
    pub fn verdict(&self, answer: usize, job: &str) -> Result<(String, String), String> {
        let output = self.job(answer, job).output().expect("the program starts");
        if let Some((text, verdict)) = String::from_utf8_lossy(&output.stdout).rsplit_once(VERDICT)
        {
            return Ok((text.to_owned(), verdict.trim().to_owned()));
        }
        let errors = String::from_utf8_lossy(&output.stderr);
        let lines = Vec::from_iter(errors.lines());
        Err(lines[lines.len().saturating_sub(8)..].join("\n"))
    }
}

/// The name of the plain loop that a task gives, if it gives one.
pub fn given_loop(task: Task) -> Option<String> {
    let name = format!("{}_by_loop", task.function());
    task.read("solutions").contains(&format!("fn {name}(")).then_some(name)
}

fn write_sources(folder: &Path, answers: &[Answer]) -> std::io::Result<()> {
    fs::create_dir_all(folder)?;
    let (mut modules, mut entries) = (String::new(), String::new());
    for (at, Answer { task, text, .. }) in answers.iter().enumerate() {
        let (function, ours) = (task.function(), format!("ours_{}", task.number()));
        let solution = task.read("solutions");
        let parameters = parameters(&solution, function);
        if !answers[..at].iter().any(|earlier| earlier.task == *task) {
            let caller = caller(&given_loop(*task).unwrap_or(function.to_owned()), &parameters);
            fs::write(folder.join(format!("{ours}.rs")), solution + &caller)?;
            let _ = writeln!(modules, "#[allow(warnings)] mod {ours};");
        }
        let examples = "pub fn run_the_examples() { let _ = main(); }";
        let yours = format!("{text}{}{examples}", caller(function, &parameters));
        fs::write(folder.join(format!("yours_{at}.rs")), yours)?;
        let _ = writeln!(modules, "mod yours_{at};");

        let names = Vec::from_iter(parameters.iter().map(|(name, _)| name));
        let _ = writeln!(
            entries,
            "exercises::judge::Answer {{ task: {function:?}, names: &{names:?}, \
             yours: yours_{at}::call_the_answer, ours: {ours}::call_the_answer, \
             examples: yours_{at}::run_the_examples }},"
        );
    }
    let main = format!("{modules}fn main() {{ exercises::judge::main(&[{entries}]) }}");
    fs::write(folder.join("main.rs"), main)
}

/// The name and the type of each parameter of a solution's function.
fn parameters(solution: &str, function: &str) -> Vec<(String, String)> {
    let file = syn::parse_file(solution).expect("a solution is Rust");
    let inputs = file.items.into_iter().find_map(|item| match item {
        syn::Item::Fn(item) if item.sig.ident == function => Some(item.sig.inputs),
        _ => None,
    });
    let describe = |input: syn::FnArg| {
        let text = input.to_token_stream().to_string().replace(' ', "");
        text.split_once(':').map(|(name, kind)| (name.to_owned(), kind.to_owned()))
    };
    inputs.expect("a function named as its file").into_iter().filter_map(describe).collect()
}

/// The source code of an `exercises::judge::Call` that calls `function`.
fn caller(function: &str, parameters: &[(String, String)]) -> String {
    let (mut lets, mut arguments, mut result) = (String::new(), Vec::new(), "result".to_owned());
    for (at, (name, kind)) in parameters.iter().enumerate() {
        let borrow = ["&mut", "&"].into_iter().find(|&sign| kind.starts_with(sign)).unwrap_or("");
        let owned = match kind[borrow.len()..].replace("ArrayRef", "Array") {
            owned if owned.starts_with('A') => format!("::ndarray::{owned}"),
            owned => owned.replace("str", "String"),
        };
        let _ = writeln!(lets, "    let mut {name}_ = <{owned}>::from_value(&given[{at}]);");
        arguments.push(format!("{borrow} {name}_"));
        if borrow == "&mut" {
            result = format!("{name}_");
        }
    }
    let arguments = arguments.join(", ");
    format!(
        "
#[allow(warnings)]
pub fn call_the_answer(given: &[::exercises::Value]) -> (::exercises::Value, ::std::time::Duration) {{
    use ::exercises::{{FromValue, ToValue, judge::timed}};
{lets}    let (result, time) = timed(|| {function}({arguments})); // Keep the task's name and types.
    ({result}.to_value(), time)
}}
"
    )
}

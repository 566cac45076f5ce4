"""Checks the exercises: every stub fails its tests, and its solution and its NumPy pass them.

It works on a copy under target/, where all the stubs and solutions make one program, which
compiles far sooner than a program for each.
"""

import os
import re
import shutil
import subprocess
from pathlib import Path

import numpy as np

ROOT = Path(__file__).resolve().parent.parent
COPY = ROOT / "target/exercises/copy"
PACKAGE = COPY / "exercises"
TESTS_BEGIN = "\nfn main() {\n"
os.environ["CARGO_TARGET_DIR"] = str(COPY.parent)


def run(*command, folder=PACKAGE, status=0):
    """Gives all that a command prints, after checking how it exits."""
    ended = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    output = ended.stdout + ended.stderr
    assert ended.returncode == status, f"{command} exited with {ended.returncode}:\n{output}"
    return output


def tests_of(task):
    return TESTS_BEGIN + task.read_text().split(TESTS_BEGIN)[1]


def solved(task):
    """The solution, followed by the task's own tests."""
    solution = PACKAGE / "solutions" / task.parent.name / task.name
    assert solution.read_text().startswith("//! "), f"{solution} opens with no hint"
    return solution.read_text() + "use exercises::check;" + tests_of(task)


class ArrayMacro:
    """Makes `array[[1, 2], [3, 4]]` a NumPy array."""

    def __getitem__(self, items):
        return np.array(items if isinstance(items, tuple) else [items])


# The tests keep to so little of Rust that these changes make them Python.
RUST_TO_PYTHON = {
    r"//.*": "",
    r"\n *": "",
    # `check!(f(&mut a), expected)` compares `a` after the call.
    r"check!\((\w+\(&mut (\w+)[^)]*\))": r"\1; check(\2",
    r"let (mut )?|&(mut )?|!|\.into_dyn\(\)|\b(Some|Axis)(?=\()": "",
    r"Array\d::<\w+>::zeros": "np.zeros",
    r"None::<\w+>": "None",
    r"f64::NAN": "np.nan",
    r"\.t\(\)": ".T",
}


def check_numpy(task):
    """Runs the task's tests on the NumPy in its statement."""
    answers = set()

    def check(got, expected):
        assert np.shape(got) == np.shape(expected), f"{task}: NumPy gives {got}"
        if expected is None or isinstance(expected, str):
            assert got == expected, f"{task}: NumPy gives {got}"
        else:
            np.testing.assert_allclose(got, expected, rtol=0, atol=1e-6, err_msg=str(task))
        answers.add(str(expected))

    numpy = task.read_text().split("/// ```python\n")[1].split("/// ```")[0]
    tests = tests_of(task).removeprefix(TESTS_BEGIN).removesuffix("}\n").strip()
    for rust, python in RUST_TO_PYTHON.items():
        tests = re.sub(rust, python, tests)
    names = {"np": np, "array": ArrayMacro(), "true": True, "false": False, "check": check}
    exec(re.sub(r"(?m)^/// ?", "", numpy) + tests, names)
    assert len(answers) > 1, f"{task}: a constant would pass"


def check_rust(tasks):
    """Lints the stubs and the solutions, and runs the tests on both."""
    sources = {}
    for task in tasks:
        sources[f"stub_{task.stem}"] = task.read_text()
        sources[f"solution_{task.stem}"] = solved(task)

    folder = PACKAGE / "src/bin/all"
    folder.mkdir(parents=True)
    modules, arms = "", ""
    for name, source in sources.items():
        (folder / f"{name}.rs").write_text(source.replace("\nfn main()", "\npub fn main()"))
        strict = "#[deny(unused_variables)] " if name.startswith("solution") else ""
        modules += f"{strict}mod {name};\n"
        arms += f'"{name}" => {name}::main(),\n'
    choice = f"match &*std::env::args().nth(1).unwrap() {{\n{arms}_ => unreachable!() }}"
    (folder / "main.rs").write_text(f"{modules}fn main() {{ {choice} }}\n")

    run("cargo", "clippy", "--locked", "--bins", "--example", "exercise", "--", "-D", "warnings")
    run("cargo", "build", "--locked", "--bins")
    program = COPY.parent / "debug/all"
    for task in tasks:
        assert "not yet implemented" in run(program, f"stub_{task.stem}", status=1), task
        run(program, f"solution_{task.stem}")


def check_command(tasks):
    """Uses `cargo exercise` as a learner would: one task broken, one solved and one wrong."""

    def expect(arguments, status, *texts, folder=COPY):
        output = run("cargo", "exercise", *arguments.split(), folder=folder, status=status)
        assert all(text in output for text in texts), f"expected {texts} in:\n{output}"

    expect("", 0, f"0 of {len(tasks)} solved", "[ ] 01", f"[ ] {len(tasks)}")
    expect("1 hint", 0, "from_elem", folder=PACKAGE)
    expect("99", 2, "not '99'")
    tasks[0].write_text("this does not compile")
    tasks[1].write_text(solved(tasks[1]))
    tasks[2].write_text(tasks[2].read_text().replace("todo!()", "Array2::zeros((rows, columns))"))
    expect("2", 0, "Solved", tasks[3].name)
    expect("3", 1, "expected  [[0, 1, 0]", "got       [[0, 0, 0]", "difference is at [0, 1]")
    expect("", 0, "[!] 01  [x] 02  [!] 03  [ ] 04", "\n1 of", tasks[0].name)


shutil.rmtree(COPY, ignore_errors=True)
for name in [".cargo", "exercises"]:
    # New time stamps, or cargo would take the last run's programs for fresh.
    skip = shutil.ignore_patterns("target")
    shutil.copytree(ROOT / name, COPY / name, ignore=skip, copy_function=shutil.copy)

tasks = sorted(PACKAGE.glob("tasks/*/*.rs"))
manifest = (PACKAGE / "Cargo.toml").read_text()
for task in tasks:
    entry = f'name = "{task.name[:2]}", path = "{task.relative_to(PACKAGE)}"'
    assert entry in manifest, f"Cargo.toml lacks {entry}"
    check_numpy(task)
run("rustfmt", "--check", "--edition", "2024", *PACKAGE.rglob("*.rs"))
check_rust(tasks)
check_command(tasks)
print(f"exercises: {len(tasks)} stubs fail, and their solutions and their NumPy pass")

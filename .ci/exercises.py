"""Checks the exercises: every stub fails, and every solution passes and agrees with its NumPy. Of
the answers in exercises/samples, the honest ones pass and the others do not.

It works on a copy under target/, where all the answers make one program, which compiles far sooner
than a program for each.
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
MAIN = "\nfn main() {\n"
GIVEN_LOOP = re.compile(r"/// The loop to replace.*?\n}\n", re.S)
os.environ["CARGO_TARGET_DIR"] = str(COPY.parent)
# Nothing here is built twice alike, or debugged.
os.environ.update(CARGO_INCREMENTAL="0", CARGO_PROFILE_DEV_DEBUG="false")


def run(*command, folder=PACKAGE, status=0):
    """Gives all that a command prints, after checking how it exits."""
    ended = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    output = ended.stdout + ended.stderr
    assert ended.returncode == status, f"{command} exited with {ended.returncode}:\n{output}"
    return output


def solved(task):
    """The solution, followed by the task's own examples."""
    solution = (PACKAGE / "solutions" / task.parent.name / task.name).read_text()
    assert solution.startswith("//! "), f"the solution of {task} opens with no hint"
    assert GIVEN_LOOP.findall(solution) == GIVEN_LOOP.findall(task.read_text()), f"{task}: its loop"
    return solution + "use exercises::check;" + MAIN + task.read_text().split(MAIN)[1]


def samples(name):
    """The task's number and the text of each answer in a file of samples."""
    _, *parts = re.split(r"(?m)^// (\d\d)\b.*\n", (PACKAGE / "samples" / name).read_text())
    head = "#![allow(warnings)]\nuse ndarray::{Slice, Zip, prelude::*};\n"
    return [(number, head + code + "fn main() {}\n") for number, code in zip(parts[::2], parts[1::2])]


def both_forms() -> list[tuple[str, str, str]]:
    """Each answer in samples/each.rs, with its loops written as `for` and in two ways as `for_each`."""
    forms = [r"for \1 in \2 {\3}", r"IntoIterator::into_iter(\2).for_each(|\1| {\3});"]
    forms.append(r"(\2).into_iter().for_each(|\1| {\3});")
    answers = []
    for number, text in samples("each.rs"):
        verdict = "Right, but still a loop" if "// refused" in text else "solved"
        for form in forms:
            written, count = re.subn(r"each!\((.*?) in (.*?) => \{(.*)\}\);", form, text)
            assert count, f"a sample for task {number} has no each!"
            answers.append((number, written, verdict))
    return answers


def check_verdicts(tasks):
    """Judges every answer. The solutions come first, in the order of the tasks."""
    answers = [(task.name[:2], solved(task), "solved") for task in tasks]
    answers += [(task.name[:2], task.read_text(), "wrong") for task in tasks]
    answers += [(number, text, "solved") for number, text in samples("honest.rs")]
    answers += [(number, text, "wrong") for number, text in samples("typed_in.rs")]
    answers += both_forms()
    for number, text in samples("loops.rs"):
        line = text[: text.index("// here")].count("\n") + 1
        answers.append((number, text, f"Right, but still a loop: line {line},"))
    for task in tasks:
        if GIVEN_LOOP.search(task.read_text()):
            name, parameters = re.search(r"fn (\w+_by_loop)\((.*?)\) ->", task.read_text()).groups()
            arguments = ", ".join(re.findall(r"(\w+):", parameters))
            text = task.read_text().replace("todo!()", f"{name}({arguments})")
            answers.append((task.name[:2], text, "Right, but still a loop"))

    (PACKAGE / "answers").mkdir()
    paths = [f"answers/{number}_{at}.rs" for at, (number, _, _) in enumerate(answers)]
    for path, (_, text, _) in zip(paths, answers):
        (PACKAGE / path).write_text(text)
    printed = run("cargo", "exercise", "judge", *paths)
    verdicts = dict(re.findall(r"(?m)^(answers/\S+): (.*)", printed))
    misjudged = [
        f"{path}: expected '{expected}', and got '{verdicts[path]}'"
        for path, (_, _, expected) in zip(paths, answers)
        if not verdicts[path].startswith(expected)
    ]
    assert not misjudged, "\n".join(misjudged)
    return len(answers)


def check_numpy(index, task):
    """The generated inputs expect what the solution gives. So must the NumPy in the statement."""
    numpy = re.search(r"/// ```python\n(.*?)/// ```", task.read_text(), re.S)
    assert numpy or GIVEN_LOOP.search(task.read_text()), f"{task} has neither NumPy nor a loop"
    names = {"np": np}
    lines = run(COPY.parent / "debug/check_all", str(index), "python").splitlines()
    cases = [eval(line, names) for line in lines]
    assert len({str(expected) for _, expected in cases}) > 1, f"{task}: a constant would pass"
    if not numpy:
        return
    exec(re.sub(r"(?m)^/// ?", "", numpy[1]), names)
    for arguments, expected in cases:
        got = names[task.stem[3:]](*arguments)
        if ": &mut " in task.read_text():
            got = arguments[0]
        assert np.shape(got) == np.shape(expected), f"{task}: NumPy gives {got} for {arguments}"
        if got is not None or expected is not None:
            np.testing.assert_allclose(got, expected, rtol=0, atol=1e-6, err_msg=str(task))


def lint(tasks):
    """Lints the library, the runner, and as one program the stubs and the solutions."""
    run("rustfmt", "--check", "--edition", "2024", *PACKAGE.glob("src/**/*.rs"), *tasks)
    run("rustfmt", "--check", "--edition", "2024", *PACKAGE.glob("solutions/*/*.rs"))
    folder = PACKAGE / "src/bin/all"
    folder.mkdir(parents=True)
    modules, calls = "", ""
    for task in tasks:
        for kind, source in [("stub", task.read_text()), ("solution", solved(task))]:
            name = f"{kind}_{task.stem}"
            (folder / f"{name}.rs").write_text(source.replace(MAIN, "\npub fn main() {\n"))
            modules += f"{'#[deny(unused_variables)] ' if kind == 'solution' else ''}mod {name};\n"
            calls += f"{name}::main();\n"
    (folder / "main.rs").write_text(f"{modules}fn main() {{ {calls} }}\n")
    run("cargo", "clippy", "--locked", "--bins", "--example", "exercise", "--", "-D", "warnings")
    shutil.rmtree(folder)


def check_command(tasks):
    """Uses `cargo exercise` as a learner would."""

    def expect(arguments, status, *texts, folder=COPY):
        output = run("cargo", "exercise", *arguments.split(), folder=folder, status=status)
        assert all(text in output for text in texts), f"expected {texts} in:\n{output}"
        assert "The judge says" not in output, f"an internal line is shown in:\n{output}"
        return output

    def answer(number, body):
        task = tasks[number - 1]
        task.write_text(task.read_text().replace("todo!()", body) if body else solved(task))

    expect("", 0, f"0 of {len(tasks)} solved", "[ ] 01", f"[ ] {len(tasks)}")
    expect("1 hint", 0, "from_elem", folder=PACKAGE)
    expect("99", 2, "not '99'")

    # The guide opens with the same path.
    path = expect("evening", 0, "0 of 12 solved", "read src/guide/ch01_views.md")
    guide = (ROOT / "src/guide/README.md").read_text()
    for chapter, row in re.findall(r"(?m)^src/guide/(\S+)(  .*)", path):
        link = re.search(rf"(?m)^(\[\S+\]): {chapter}$", guide)[1]
        numbers = ", ".join(str(int(number)) for number in re.findall(r"\d+", row))
        assert any(link in line and f"| {numbers} |" in line for line in guide.splitlines()), chapter

    answer(7, None)
    expect("7", 0, "Solved", f"Next this evening: edit {tasks[9].relative_to(COPY)}")
    answer(1, "this does not compile")
    expect("1", 1, f"--> {tasks[0].relative_to(COPY)}:")
    answer(19, "&departures.view() + &arrivals.view().insert_axis(Axis(1))")
    output = expect("19", 1, "arrivals    [1]  (shape [1])", "departures  [0]  (shape [1])")
    assert re.search(r"expected .* got .*\n\[\[-1\]\] +\[\[1\]\]\n", output), output
    answer(28, "std::process::exit(0)")
    expect("28", 1, "ended the program")
    answer(53, None)
    output = expect("53", 0, "Solved")
    assert re.search(r"the loop +[\d.]+ ms\n +yours +[\d.]+ ms", output), output
    expect("", 0, "[!] 01  [ ] 02", "[x] 07", "[!] 19", "\n2 of", tasks[0].name)

    # On the examples, this answer's loops pass the limit that applies to the counted run alone.
    by_offsets = next(text for number, text in samples("honest.rs") if number == "48")
    examples = "\nuse exercises::check;" + MAIN + tasks[47].read_text().split(MAIN)[1]
    tasks[47].write_text(by_offsets.replace("fn main() {}\n", examples))
    output = expect("48", 0, "Solved")
    assert output.count("The example on line") == examples.count("check!("), output


shutil.rmtree(COPY, ignore_errors=True)
for name in [".cargo", "exercises"]:
    # New time stamps, or cargo would take the last run's programs for fresh.
    skip = shutil.ignore_patterns("target", "bin")
    shutil.copytree(ROOT / name, COPY / name, ignore=skip, copy_function=shutil.copy)

tasks = sorted(PACKAGE.glob("tasks/*/*.rs"), key=lambda task: task.name)
manifest = (PACKAGE / "Cargo.toml").read_text()
for task in tasks:
    entry = f'name = "{task.name[:2]}", path = "{task.relative_to(PACKAGE)}"'
    assert entry in manifest, f"Cargo.toml lacks {entry}"
judged = check_verdicts(tasks)
for index, task in enumerate(tasks):
    check_numpy(index, task)
lint(tasks)
check_command(tasks)
print(f"exercises: {len(tasks)} stubs fail, their solutions pass, and {judged} verdicts are right")

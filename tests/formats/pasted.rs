//! Grids and points as solvers and NumPy users have them: in source code, printed, or in a table.

use overcompute::bingo::Game;
use overcompute::cubes::{self, Format, ReadOptions};
use proptest::prelude::*;
use proptest::sample::select;

use crate::common::seeded;
use crate::samples::glider;
use crate::{assert_refused, points, read};

#[track_caller]
fn assert_glider_grid(text: &str) {
    let file = read(text).unwrap_or_else(|error| panic!("{text}: {error}"));
    assert_eq!((file.pattern, file.format), (glider(), Format::Grid), "{text}");
    assert_eq!(file.frame, [0..3, 0..3], "{text}");
}

#[test]
fn a_grid_may_be_pasted_from_source_code() {
    for text in [
        "torch.tensor([[0, 1, 0], [0, 0, 1], [1, 1, 1]], dtype=torch.uint8, device='cpu')",
        "// 3x3\nlet set = [['-', 'o', '-'], ['-', '-', 'o'], ['o', 'o', 'o']];",
        "std::vector<std::string> g{\".#.\", \"..#\", \"###\"};",
        "    \".#.\",\n    \"..#\",\n    \"###\",",
        "'.#.'\n'..#'\n'###'",
        "grid = [\n    '.#.',  # the top row\n    '..#',\n    '###',\n]",
        "const GRID: [&str; 3] = [\".#.\", \"..#\", \"###\"];",
        "let grid = vec![vec![0, 1, 0], vec![0, 0, 1], vec![1, 1, 1]]; // a glider",
        "let a = arr2(&[[0, 1, 0], [0, 0, 1], [1, 1, 1]]);",
        "int grid[3][3] = {\n  {0, 1, 0},\n  {0, 0, 1},\n  {1, 1, 1}\n};",
        "char[][] g = new char[][] {{'.', '#', '.'}, {'.', '.', '#'}, {'#', '#', '#'}};",
        "grid := []string{\".#.\", \"..#\", \"###\"}",
        "private val input = listOf(\n\".#.\",\n\"..#\",\n\"###\"\n)",
        "((0, 1, 0), (0, 0, 1), (1, 1, 1))",
        "{\"grid\": [\"010\", \"001\", \"111\"]}",
        "\".#.\\n..#\\n###\\n\"",
        "String s = \".#.\\n\" +\n    \"..#\\n\" +\n    \"###\";",
        "const INPUT: &str = \"\\\n    .#.\\n\\\n    ..#\\n\\\n    ###\";",
        "let input = r#\".#.\n..#\n###\"#;",
        "val input = \"\"\"\n    .#.\n    ..#\n    ###\n\"\"\".trimIndent().lines()",
        "g = ['.#.', '..#', '###', '']  # a glider",
        "const g = ['.#.', '..#', '###'].join('\\n');",
        "let g = indoc! {\"\n    .#.\n    ..#\n    ###\n\"};",
        "let g = [[0u8, 1, 0], [0, 0, 1], /* the last */ [1, 1, 1]];",
        "g := [3][3]int{{0, 1, 0}, {0, 0, 1}, {1, 1, 1}}",
        "var g = new int[3, 3] { {0, 1, 0}, {0, 0, 1}, {1, 1, 1} };",
        "g <- c(\".#.\", \"..#\", \"###\")",
        "g = %w[.#. ..# ###]",
        "g = [\".#.\", \"..#\", \"###\"] -- a glider",
        "const input = `.#.\n..#\n###`;",
        "import numpy as np\ngrid = np.array([[0, 1, 0], [0, 0, 1], [1, 1, 1]], dtype=np.uint8)",
    ] {
        assert_glider_grid(text);
    }
    let rle = read("GLIDER = '''\nx = 3, y = 3\nbo$2bo$3o!\n'''").unwrap();
    assert_eq!((rle.pattern, rle.format), (glider(), Format::Rle));
}

#[test]
fn a_grid_may_be_printed_by_a_program() {
    for text in [
        "array([[0, 1, 0],\n       [0, 0, 1],\n       [1, 1, 1]],\n      shape=(3, 3), dtype=uint8)",
        "Out[3]: array([['.', '#', '.'], ['.', '.', '#'], ['#', '#', '#']], dtype='<U1')",
        "[[np.int64(0), np.int64(1), np.int64(0)], [0, 0, np.float64(1.0)], [1, 1, np.True_]]",
        "[array([0, 1, 0], dtype=int8), array([0, 0, 1], dtype=int8), array([1, 1, 1], dtype=int8)]",
        "[[false, true, false],\n [false, false, true],\n [true, true, true]], shape=[3, 3], strides=[3, 1], layout=Cc (0x5), dynamic ndim=2",
        "[[., #, .], [., ., #], [#, #, #]]",
        "[[  0 255   0]\n [  0   0 255]\n [255 255 255]]",
        "0.0e+00 2.55e+02 0.0e+00\n0 0 255\n255 255 255",
        "\"0\",\"1\",\"0\"\n\"0\",\"0\",\"1\"\n\"1\",\"1\",\"1\"",
        "# 3 3\n# a,b,c\n0 1 0\n0 0 1\n1 1 1\n# 5",
        "# A glider\n0.0 1.0 0.0\n0.0 0.0 1.0\n1.0 1.0 1.0\n# The end",
        "# A glider\n. # .\n. . #\n# # #\n# The end",
    ] {
        assert_glider_grid(text);
    }
}

#[test]
fn code_that_could_mean_something_else_is_refused() {
    for (text, place, words) in [
        ("[0 1 0; 0 0 1]", (1, 7), "brackets around each row"),
        ("[0 1 0\n 0 0 1]", (1, 1), "brackets around each row"),
        ("np.array([0, 1, 0, 1]).reshape(2, 2)", (1, 23), "this is code"),
        ("[' ##', '## ']", (1, 3), "dead cell"),
        ("['XO', 'OX']", (1, 4), "`O`"),
        ("[[0, 1, 255], [1, 0, 0]]", (1, 9), "`255`"),
        ("-1 1 1\n1 -1 1\n1 1 -1", (1, 1), "`-1`"),
        ("['.#', '#.", (1, 8), "cut short"),
        ("[[-1 1 -1]\n [-1 -1 1]\n [1 1 1]\n [-1 -1 -1]]", (1, 3), "`-1`"),
        ("((0, 1, 0), (0, 0, 1), (1, 1, 2))", (1, 31), "`2`"),
        ("['.#\\n##', '##\\n##']", (1, 10), "second grid"),
        ("[{\"x\": 0, \"y\": 1}]", (1, 3), "a name"),
        ("g = np.zeros((3, 4))", (1, 5), "`np.zeros`"),
        ("np.logical_not([[0, 1], [1, 0]])", (1, 1), "`np.logical_not`"),
        ("matrix(c(0, 1, 1, 0), nrow=2)", (1, 23), "`nrow=2`"),
        ("int g[2][3] = {{0, 1}, {1, 0}};", (1, 1), "not as declared"),
        ("let g: [[u8; 2]; 3] = [[0, 1], [1, 0]];", (1, 1), "not as declared"),
        ("new int[N][N] {0, 1, 1, 0, 1, 1}", (1, 1), "a value"),
        ("int g[N][N] = {0, 1, 1, 0, 1, 1};", (1, 1), "not as declared"),
        ("array([[0, 1]], shape=(9, 9))", (1, 23), "not as declared"),
        ("np.array([[0, 2], [2, 1]], dtype=bool)", (1, 1), "whole numbers"),
        ("char g[2][2] = \".##.\";", (1, 1), "not as declared"),
        ("[(0, 1, 0), (0, 0, 1), (1, 11, 1)]", (1, 28), "`11`"),
        ("9 9\n\n1 0\n2 1", (1, 1), "a size"),
        ("[0, 1, 1, 0]", (1, 1), "flat list"),
        ("[1, 0, 1, 0, 1, 1]", (1, 1), "flat list"),
        ("{[0, 0], [0, 1]}", (1, 1), "points or rows"),
        ("0 1\n1 0\n1 11\n0 0", (3, 3), "`11`"),
        ("'.#' + '#.'", (1, 6), "`+`"),
        ("['.#', '#.' '##']", (1, 13), "the same separator"),
        ("['.0.', '0..']", (1, 4), "`0`"),
        ("g = transpose\n  [[0, 1], [0, 0]]", (1, 5), "`transpose`"),
        ("0,1,0;0,0,1", (1, 6), "end rows"),
        ("fromList [(0, 2)]", (1, 1), "code"),
    ] {
        assert_refused(text, Some(place), words);
    }
}

#[test]
fn a_line_above_a_grid_may_give_its_size() {
    for size in ["3 4", "4 3", "4x3", "3,4", "3", "Generation 1:\n3 4"] {
        for rows in [
            ".#..\n..#.\n###.",
            ".*..\n..*.\n***.",
            "0 1 0 0\n0 0 1 0\n1 1 1 0",
            "-#--\n--#-\n###-",
        ] {
            let text = format!("{size}\n{rows}");
            let file = read(&text).unwrap_or_else(|error| panic!("{text}: {error}"));
            assert_eq!((file.pattern, file.frame), (glider(), [0..3, 0..4].into()), "{text}");
        }
    }
    assert_eq!(read("2 3\n. . #\n# . .").unwrap().pattern, points([[0, 2], [1, 0]]));
    assert_eq!(read("5 2\n0 1\n0 1\n0 1\n0 1\n1 1").unwrap().pattern.population(), 6);
    assert_glider_grid("3 3\n. # .\n. . #\n# # #");
    assert_refused("4 4\n.#..\n..#.\n###.", Some((1, 1)), "which is 3 x 4");
    assert_refused("3 4\n.#..\n..?.\n###.", Some((3, 3)), "`?`");
}

#[test]
fn rows_of_other_numbers_are_points() {
    for text in [
        "1 0\n2 1\n0 2\n1 2\n2 2",
        "x,y\n1,0\n2,1\n0,2\n1,2\n2,2",
        "\"X\",\"Y\"\n1,0\n2,1\n0,2\n1,2\n2,2",
        "y,x\n0,1\n1,2\n2,0\n2,1\n2,2",
        "row;col\n0;1\n1;2\n2;0\n2;1\n2;2",
        "   x  y\n0  1  0\n1  2  1\n2  0  2\n3  1  2\n4  2  2",
        "\"\",\"x\",\"y\"\n\"1\",1,0\n\"2\",2,1\n\"3\",0,2\n\"4\",1,2\n\"5\",2,2",
        "My glider,\n,\ncell_x,cell_y\n1,0\n2,1\n\n0,2\n1,2\n2,2\n,\n,",
        "Generation 0\n1 0\n2 1\n0 2\n1 2\n2 2",
        "setOf(Pair(1, 0), Pair(2, 1), Pair(0, 2), Pair(1, 2), Pair(2, 2))",
        "let s: HashSet<_> = [[1, 0], [2, 1], [0, 2], [1, 2], [2, 2]].into();",
        "5\n1,0\n2,1\n0,2\n1,2\n2,2",
        "# x y\n1.0e+00 0.0e+00\n2.0 1.0\n0 2\n1 2\n2 2",
        "live = {(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)}",
        "[[1 0]\n [2 1]\n [0 2]\n [1 2]\n [2 2]]",
    ] {
        let file = read(text).unwrap_or_else(|error| panic!("{text}: {error}"));
        assert_eq!((file.pattern, file.format), (glider(), Format::Points), "{text}");
    }
    assert_eq!(read("[1, 0, 1]").unwrap().pattern, points([[0, 0], [0, 2]]));
    assert_eq!(read("0 1\n1 0\n1 1").unwrap().format, Format::Grid);
    for text in
        ["{(0, 1), (1, 1)}", "[(0, 1), (1, 1)]", "new Set([[0, 1], [1, 1]])", "x,y\n0,1\n1,1"]
    {
        assert_eq!(read(text).unwrap().pattern, points([[1, 0], [1, 1]]), "{text}");
    }
    assert_refused("x,y,alive\n0,1,1\n1,1,0", Some((1, 5)), "only the axes");
    assert_eq!(read("10 1\n11 0").unwrap().pattern, points([[1, 10], [0, 11]]));
    assert_refused("0 2\n1 1\n0 2", Some((1, 3)), "twice");
    assert_refused("0 2\n1 0.5", Some((2, 3)), "`0.5`");
}

#[test]
fn points_of_more_dimensions_need_tuples_a_header_or_the_dimensions() {
    let expected = points([[-2, 0, 1], [0, 3, 0], [1, 1, 1], [0, 0, 0]]);
    let bare = "1 0 -2\n0 3 0\n1 1 1\n0 0 0";
    assert_refused(bare, Some((1, 5)), "`dims` to 3");
    let mut options = ReadOptions::new();
    options.dims = Some(3);
    assert_eq!(cubes::read(bare.as_bytes(), &options).unwrap().pattern, expected);
    assert!(cubes::read(format!("id px py\n{bare}").as_bytes(), &options).is_err());
    for text in [
        "(1, 0, -2)\n(0, 3, 0)\n(1, 1, 1)\n(0, 0, 0)",
        "[(1, 0, -2), (0, 3, 0), (1, 1, 1), (0, 0, 0)]",
        "x,y,z\n1,0,-2\n0,3,0\n1,1,1\n0,0,0",
    ] {
        assert_eq!(read(text).unwrap().pattern, expected, "{text}");
    }
}

#[test]
fn long_tuples_could_be_a_grid_with_a_typo_so_they_need_the_dimensions() {
    let text = "[(1, 0, 0, 0, 0), (2, 1, 0, 0, 0)]";
    assert_refused(text, Some((1, 20)), "`dims` to 5");
    let mut options = ReadOptions::new();
    options.dims = Some(5);
    let expected = points([[0, 0, 0, 0, 1], [0, 0, 0, 1, 2]]);
    assert_eq!(cubes::read(text.as_bytes(), &options).unwrap().pattern, expected);
}

#[test]
fn long_tuples_that_could_be_rows_of_the_rules_states_are_refused() {
    let (tuples, mut options) = ("[(1, 0, 0, 0, 0), (2, 1, 0, 0, 0)]", ReadOptions::new());
    options.rule = Some("345/2/8".parse().unwrap());
    let error = cubes::read(tuples.as_bytes(), &options).unwrap_err();
    assert!(error.message().contains("points or rows of states"), "{error}");
    let rows = cubes::read(b"[[1, 0, 0, 0, 0], [2, 1, 0, 0, 0]]", &options).unwrap().pattern;
    assert_eq!((rows.dims(), rows.population()), (2, 3));
    options.dims = Some(5);
    let expected = points([[0, 0, 0, 0, 1], [0, 0, 0, 1, 2]]);
    assert_eq!(cubes::read(tuples.as_bytes(), &options).unwrap().pattern, expected);
}

#[test]
fn a_comment_in_code_may_name_the_rule() {
    for text in
        ["// Rule: B36/S23\n[[0, 1], [1, 0]]", "[[0, 1]]  # rule: B36/S23", "!Rule - B36/S23\n.O"]
    {
        assert_eq!(read(text).unwrap().automaton.to_string(), "B36/S23", "{text}");
    }
}

#[test]
fn a_first_line_that_could_be_something_else_is_neither_a_point_nor_a_title() {
    for (first, words) in [
        ("9,9", "a size"),
        ("2,2", "a size"),
        ("9,4", "a size"),
        ("0,1", "pandas"),
        ("NaN,0", "`NaN`"),
        ("None,None", "`None`"),
        ("one,0", "`one`"),
        ("id,x,y", "`id`"),
        ("time,count", "`time`"),
        ("7", "size"),
    ] {
        assert_refused(format!("{first}\n1,0\n2,1\n0,2\n1,2"), Some((1, 1)), words);
    }
    assert_refused("1,0\n2, 1\n#N/A,0", Some((3, 1)), "`#N/A`");
    assert_refused("x,y,z\n1,0\n2,1", Some((2, 1)), "each column");
    for title in ["HighLife", "# Seeds", "A glider in B36/S23", "Rule 30"] {
        assert_refused(format!("{title}\n.#.\n..#\n###"), Some((1, 1)), "a title or the rule");
    }
    assert_glider_grid("Game of Life\n.#.\n..#\n###");
}

#[test]
fn rows_of_three_or_more_may_hold_the_states_of_the_rule() {
    let mut options = ReadOptions::new();
    options.rule = "B2/S/C3".parse().ok();
    for text in ["0 1 2\n2 0 0", "[[0, 1, 2], [2, 0, 0]]", "0.0,1.0,2.0\n2.0,0.0,0.0"] {
        let file = cubes::read(text.as_bytes(), &options).unwrap();
        assert_eq!(file.to_states().unwrap().as_slice(), Some(&[0, 1, 2, 2, 0, 0][..]), "{text}");
    }
    options.dims = Some(3);
    let error = cubes::read(b"2 1 0\n0 2 2", &options).unwrap_err();
    assert!(error.message().contains("a point or a row of the rule's states"), "{error}");
}

const GRIDS: [&str; 7] = [
    "[[0, 1, 0], [0, 0, 1], [1, 1, 1]]",
    "np.array([[0, 1],\n          [1, 1]])",
    "vec![vec![true, false], vec![true, true]]",
    "[\".#.\", \"..#\", \"###\"]",
    "\"\"\".#.\n..#\n###\"\"\"",
    "'.#\\n##'",
    "{(1, 0), (2, 1)}",
];

/// Code around a literal, in which `@` is the literal, `f` a name and `%` an operator.
const CONTEXTS: [&str; 18] = [
    "f(@)",
    "f(\n@\n)",
    "np.f(@)",
    "f::f(@)",
    "f!(@)",
    "f(@, 2)",
    "f(f=@)",
    "f @",
    "@.f()",
    "@.f",
    "@\n    .f(1)",
    "@[f]",
    "@ % f",
    "@ % 2",
    "f %\n@",
    "f % @",
    "1 % @",
    "np.array(@, f=1)",
];

const TOKENS: [&str; 44] = [
    "[",
    "[",
    "[[",
    "]",
    "]]",
    "(",
    ")",
    "{",
    "}",
    "0",
    "1",
    "2",
    "-7",
    ",",
    ", ",
    " ",
    "\n",
    "\n",
    ";",
    "\"",
    "'.#'",
    "\"\"",
    "\"#\\n\"",
    "\"1\"",
    "[0, 1]",
    "(2, 3)",
    "[]",
    "g = ",
    "int g[2][2] = ",
    "a:",
    "array(",
    "set(",
    "[]int{",
    ", shape=(",
    ", shape=[",
    ", dtype=",
    ".trim()",
    "# a",
    "//",
    "é",
    "x,y\n",
    "\\",
    "#",
    "3 3\n",
];

/// Names with a `q`, which none of the names that are known to keep their values has.
const NAME: &str = "[a-zA-Z_]{0,6}q[a-z0-9_]{0,6}";

fn contexts() -> impl Strategy<Value = String> {
    let operators = select(&["+", "-", "*", "/", "%", "^", "&", "|", "==", "<", "**"][..]);
    (select(&CONTEXTS[..]), NAME, operators)
        .prop_map(|(context, name, operator)| context.replace('f', &name).replace('%', operator))
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn a_grid_within_an_unknown_call_or_operator_is_never_read(
        literal in select(&GRIDS[..]),
        declaration in select(&["", "grid = ", "const g: Grid = "][..]),
        context in contexts(),
    ) {
        let plain = format!("{declaration}{literal}");
        prop_assert!(read(&plain).is_ok(), "{}", plain);
        let code = format!("{declaration}{}", context.replace('@', literal));
        prop_assert!(read(&code).is_err(), "{}", code);
    }

    #[test]
    fn no_sequence_of_tokens_panics(tokens in proptest::collection::vec(select(&TOKENS[..]), 1..12)) {
        let text = tokens.concat();
        for error in [read(&text).err(), text.parse::<Game>().err()].into_iter().flatten() {
            let line = error.place().map_or(1, |place| place.line);
            prop_assert!(line <= text.split('\n').count(), "{}", text);
        }
    }

    #[test]
    fn a_game_within_an_unknown_call_or_operator_is_never_read(
        (template, literal) in select(&[
            ("draws = @\nboards = [[[1, 2], [3, 4]]]", "[1, 2, 3]"),
            ("draws = [1, 2, 3]\nboards = @", "[[[1, 2], [3, 4]]]"),
            ("@", "\"\"\"1,2,3\n\n1 2\n3 4\"\"\""),
            ("game = @", "'1,2,3\\n\\n1 2\\n3 4'"),
        ][..]),
        context in contexts(),
    ) {
        let plain = template.replace('@', literal);
        prop_assert!(plain.parse::<Game>().is_ok(), "{}", plain);
        let code = template.replace('@', &context.replace('@', literal));
        prop_assert!(code.parse::<Game>().is_err(), "{}", code);
    }
}

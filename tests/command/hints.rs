use crate::common::command::run;

#[test]
fn a_subcommand_answers_to_its_usual_other_names() {
    assert_eq!(run("life inputs/cubes-example.txt --part 1").ok(), "112\n");
    assert_eq!(run("random bingo").ok(), run("generate bingo").ok());
}

#[test]
fn a_misspelt_subcommand_is_told_the_nearest() {
    run("cubse").fails(2, &["similar subcommand", "'cubes'"]);
    run("explain bing").fails(2, &["similar subcommand", "'bingo'"]);
}

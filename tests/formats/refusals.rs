//! Files that cannot be read with certainty.

use crate::{assert_refused, gzip};

#[test]
fn damaged_rle_is_refused_at_its_place() {
    for (text, place, words) in [
        ("x = 3, y = 3\nbo$2b?$3o!", (2, 6), "`?`"),
        ("x = 3, y = 3\nbo$2b#$3o!", (2, 6), "`#`"),
        ("bo$2bé$3o!", (1, 6), "`é`"),
        ("x = 3, y = 3\nbo$0o!", (2, 4), "found 0"),
        ("x = 3, y = 3\nbo$2bo$3", (2, 9), "after the count"),
        ("x = 3, y = 3\n.A$2.B!", (2, 6), "2 states"),
        ("x = 3, y = 3\n.pA!", (2, 2), "2 states"),
        ("x = 3, y = 3\n3o/3o!", (2, 3), "found `/`"),
        ("x = 3, y = three\no!", (1, 12), "`three`"),
        ("x = 3, y = 3 bo$2bo$3o!", (1, 16), "line below"),
        ("x = 3, y = 3, rul = B36/S23\no!", (1, 15), "`rule`"),
        ("x = 3, y = 3, rule = WireWorld\n.C?!", (1, 22), "rule tables"),
        ("#CXRLE Pos=1\nx = 1, y = 1\no!", (1, 12), "2 coordinates"),
        ("3D version=2\nx=1 y=1 z=1\no!", (1, 12), "version 1"),
        ("3D version=1", (1, 13), "below the header"),
        ("x = 3, y = 3\n", (1, 13), "below the header"),
    ] {
        assert_refused(text, Some(place), words);
    }
}

#[test]
fn damaged_pictures_and_lists_are_refused_at_their_place() {
    for (text, place, words) in [
        ("!Name\n.O.\n.X.", (3, 2), "`X`"),
        ("1,,1\n0,,1", (1, 3), "`,`"),
        (" ## \n#  #\n ## ", (2, 2), "dead cells"),
        ("##\n ##", (2, 2), "dead cells"),
        ("# #\n# #", (1, 2), "dead cells"),
        (" #.\n.# ", (2, 1), "dead cells"),
        ("1\t\t1\n\t1\t1", (2, 2), "dead cells"),
        ("dims=2\n\n##\n ##", (4, 2), "dead cells"),
        ("dims=2 rule=/2/3\n\n ##\n#  2", (4, 1), "dead cell"),
        ("#Life 1.05\n**\n *", (3, 2), "dead cells"),
        ("##\n\n##", (2, 1), "dead row"),
        (".O.\n\nOOO", (2, 1), "dead row"),
        ("o*o\n*o*", (1, 2), "`*`"),
        ("### first row\n..#\n###", (1, 5), "`f`"),
        ("XXXX\n.#..\n##..", (1, 1), "`X`"),
        ("!Cycle 1 under B3/S23\n.O.\nO", (3, 2), "cut short"),
        ("xOOO\n.O..", (1, 2), "`.` or `x`, found `O`"),
        ("OxxxO\n.O...", (1, 2), "`x`"),
        (" O\n  O\nOOO", (2, 3), "dead cells"),
        ("O O\nOOO", (1, 2), "dead cells"),
        ("#Life 1.05\n#P 1\n*", (2, 4), "x and y"),
        ("#Life 1.05\n*#*", (2, 2), "`#`"),
        ("#Life 1.06\n1 2\n1 2 3", (3, 1), "x and y"),
        ("#Life 1.06\n1 2.5", (2, 3), "`2.5`"),
    ] {
        assert_refused(text, Some(place), words);
    }
}

#[test]
fn a_stray_character_does_not_make_a_grid_another_format() {
    for stray in ['$', '!', 'o', 'b', 'O', '*', 'A', '3'] {
        for at in [1, 4, 5, 6, 8, 10] {
            let mut text = String::from("#.#\n...\n.#.");
            text.replace_range(at..=at, &stray.to_string());
            assert_refused(text, Some((at / 4 + 1, at % 4 + 1)), &format!("`{stray}`"));
        }
    }
}

#[test]
fn no_stray_character_hides_in_a_long_row() {
    for (top, live) in [("dims=2", '#'), ("O", 'O')] {
        for stray in ('!'..='~').filter(|stray| !"#.,;Oo*!".contains(*stray)) {
            for at in [1, 7, 8, 63, 64, 70] {
                let mut row = format!("{live}.").repeat(40);
                row.replace_range(at..=at, &stray.to_string());
                assert_refused(format!("{top}\n{row}"), Some((2, at + 1)), "expected");
            }
        }
    }
}

#[test]
fn damaged_layers_are_refused_at_their_place() {
    for (text, place, words) in [
        ("dims=3\n\n#.", (3, 1), "header"),
        ("dims=2\n\nz=0\n#.", (3, 1), "`z`"),
        ("dims=4\n\nz=0\n#.", (3, 4), "`w=`"),
        ("dims=3\n\nz=0, w=0\n#.", (3, 6), "no more axes"),
        ("dims=3 size=2", (1, 8), "`size`"),
        ("dims=1", (1, 1), "from 2"),
        ("dim=3 rule=B36/S23\n\nz=0\n#", (1, 1), "`d`"),
        ("z=0\n#.\n\nz=0\n.#", (4, 1), "before"),
        ("z=0\n#.\n\nz=1", (4, 4), "rows"),
        ("z=0\n#.\n..\n\nz=1\n.#", (5, 1), "2x1"),
        ("dims=3\nz=0\n#\nz=1\n##", (4, 1), "2x1"),
        ("z=0\n#.\n.", (3, 2), "2 cells"),
    ] {
        assert_refused(text, Some(place), words);
    }
}

#[test]
fn runs_that_are_cut_short_or_mixed_with_prose_are_refused() {
    for (text, place, words) in [
        ("x = 3, y = 3\nbo$2bo", (2, 7), "cut short"),
        ("x = 3, y = 3\nbo$2bo$2o", (2, 10), "cut short"),
        ("3o$o", (1, 5), "cut short"),
        ("#CXRLE Pos=0,0\nx = 3, y = 1\n3o", (3, 3), "cut short"),
        ("3D version=1\nx=3 y=1 z=1\n3o", (3, 3), "cut short"),
        ("x = 9, y = 1\nto you\no!", (2, 1), "prose"),
        ("x = 9, y = 2\n2x$\nrotor\no!", (3, 1), "prose"),
        ("x = 3, y = 3\nbob\nbo$2bo$3o!", (2, 1), "prose"),
        ("x = 3, y = 3\n1970\nbo$2bo$3o!", (2, 1), "prose"),
    ] {
        assert_refused(text, Some(place), words);
    }
}

#[test]
fn two_rules_of_one_rank_must_agree() {
    assert_refused("#r 23/36\nx = 1, y = 1, rule = Life\no!", Some((2, 22)), "two rules");
    assert_refused("#Life 1.05\n#N\n#R 23/36\n#N\n*", Some((3, 4)), "two rules");
    assert_refused("!Rule: B2/S\n!Rule: Life\nO", Some((2, 8)), "two rules");
}

#[test]
fn a_second_grid_is_named() {
    for (text, line) in [
        (".#\n#.\n\n##\n..", 3),
        (".#\n#.\n\n###\n...", 3),
        (".#\n\n#.\n\n\n##\n\n..", 4),
        ("Step 0\n.#\n#.\nStep 1\n##\n..", 4),
        ("0.0 1.0\n1.0 0.0\n\n1.0 1.0\n0.0 0.0", 3),
        ("[0, 1]\n[1, 0]\n\n[1, 1]\n[0, 0]", 3),
        ("a = [[0, 1]]\nb = [[1, 0]]", 2),
        ("z=0\n.#\n\nAfter 1 cycle:\n\nz=0\n#.", 4),
        ("!Name: a\nOO\n!Name: b\nOO", 3),
        ("#Life 1.06\n0 0\n#Life 1.06\n1 1", 3),
    ] {
        assert_refused(text, Some((line, 1)), "second grid");
    }
}

#[test]
fn other_formats_are_refused_by_name() {
    assert_refused(gzip("#MCell 4.20\n#GAME Life\n#L .A$..A$3A"), None, "MCell");
    assert_refused(b"PK\x03\x04\x14\0", None, "zip");
    assert_refused(b"PK\x03\x04\x14\0 arr_0.npy", None, "np.load");
    assert_refused("-- A gun.\nlocal g = golly()\ng.putcells(g.parse(\"bo$3o!\"))", None, "script");
    assert_refused("# A gun.\nimport golly as g\ng.new('gun')", None, "script");
}

#[test]
fn damaged_gzip_is_refused() {
    let mut packed = gzip("bo$2bo$3o!");
    assert_refused(&packed[..packed.len() - 3], None, "gzip");
    let checksum = packed.len() - 8;
    packed[checksum] ^= 1;
    assert_refused(packed, None, "gzip");
    assert_refused([gzip("3o!"), b"\0more".to_vec()].concat(), None, "follow its end");
    assert_refused(gzip(""), None, "empty");
}

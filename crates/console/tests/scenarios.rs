//! A scenario must not pass by accident.

mod common;

use common::{MemoryHost, format_failure, run_scenario};
use tabiya_console::{Console, ConsoleError};
use tabiya_engines::testing::run_to_completion;

#[test]
fn trailing_comment_is_not_part_of_a_value() {
    for scenario in [
        "expect perft 1 != 20 # twenty moves",
        "expect perft 1 != 20\t#twenty",
        "expect perft 1 != 20 # it was == 21",
        "expect perft 1 != \"20\" # a \"quoted\" comment",
        "set count = 20 # twenty\nexpect perft 1 != $count",
        "default count = 20 # twenty\nexpect perft 1 != $count",
        "for count in 20 # twenty, thirty\nexpect perft 1 != $count\nend # for",
    ] {
        assert!(format_failure(scenario).ends_with("expected != 20, but it is 20"), "{scenario}");
    }
    let output =
        run_scenario("repeat 2 # twice\nperft 1 # moves\nend\nexpect perft 1 == 20 # $unset\nquit # now\nperft 2");
    assert_eq!(output.unwrap(), ["20", "20"]);
}

#[test]
fn hash_sign_in_chess_notation_quotes_and_print_is_kept() {
    let scenario = "set n = 2\nfor value in Qh4#, #3, #-3, #$n, \"a # b\"\nprint $value\nend\nprint # Heading";
    assert_eq!(run_scenario(scenario).unwrap(), ["Qh4#", "#3", "#-3", "#2", "a # b", "# Heading"]);
}

#[test]
fn typed_loop_ends_at_an_end_with_a_comment() {
    let host = MemoryHost::default();
    let mut console = Console::new(&host);
    for line in ["repeat 2", "repeat 1", "perft 1", "end # inner", "END # outer"] {
        assert!(host.output.borrow().is_empty());
        run_to_completion(console.run_line(line, None)).unwrap();
    }
    assert!(!console.is_in_block());
    assert_eq!(host.output.take(), ["20", "20"]);
}

#[test]
fn expectation_that_cannot_fail_is_refused() {
    for (scenario, expected) in [
        ("expect perft 1 != 20 // twenty", "text after its number"),
        ("expect perft 1 != 20 #1 check", "text after its number"),
        ("expect perft 1 contains \"\"", "is empty"),
        ("expect perft 1 contains # 20", "then a value"),
        ("expect perft 1 < many", "expected < many"),
        ("# Only a comment.\n", "has no commands"),
    ] {
        assert!(format_failure(scenario).contains(expected), "{scenario}");
    }
}

#[test]
fn unknown_parameter_is_refused_before_any_command() {
    let scenario = "# Set $comment.\ndefault games = 2\ndefault unused = 1\nlet total = perft 1 # $trailing\n\
        for item in $games, $free\nprint $item $total\nend";
    let host = MemoryHost::default();
    for name in ["game", "Games", "comment", "trailing", "unused", "total", "item", ""] {
        let error = host.run_with_arguments(scenario, &[(name, "1")]).unwrap_err();
        assert_eq!(error.to_string(), format!("test does not use ${name} as a parameter: choose free or games"));
    }
    let error = host.run_with_arguments(scenario, &[("games", "1"), ("games", "2")]).unwrap_err();
    assert!(matches!(error, ConsoleError::DuplicateParameter { .. }));
    assert_eq!(host.run_with_arguments(scenario, &[("games", "3"), ("free", "4")]).unwrap(), ["3 20", "4 20"]);

    host.add_file("inner.scenario", "default games = 2\nprint $games");
    assert!(
        host.run_scenario("scenario inner.scenario, game = 3").unwrap_err().to_string().contains("does not use $game ")
    );
}

#[test]
fn ignored_options_are_refused() {
    for (scenario, expected) in [
        ("module move -options 3", "without -function"),
        ("module move -function perft -options 1 -options 2", "-options is given twice"),
        ("module move -function perft -depth 1", "there is no function"),
        ("modules all", "takes no options"),
        ("legalMoves white", "the call is legalMoves()"),
    ] {
        assert!(format_failure(scenario).contains(expected), "{scenario}");
    }
}

#[test]
fn output_path_is_checked_before_any_command() {
    let host = MemoryHost::default();
    host.add_file("save.scenario", "default out = ok.pgn\nfile.save $out, text");
    for (ending, expected) in [
        ("file.save readonly/a.pgn, $games", "line 3: this host cannot save"),
        ("let name = module file -function save -options \"$directory/a.pgn,$games\"", "cannot save"),
        ("set out = $directory/a.pgn\nexpect save $out, text != x", "line 4: this host cannot save"),
        ("for it in ok, readonly\nfile.save $it/a.pgn, text\nend", "cannot save"),
        ("scenario save.scenario, out = readonly/a.pgn", "line 3: save.scenario, line 2: this host cannot save"),
        ("file.save games.pgn.ZST, text", "compressed output"),
        ("file.save results/, text", "not the name of a file"),
        ("file.save \"\", text", "not the name of a file"),
    ] {
        let scenario = format!("default directory = readonly\nlet games = match.play 2, 100, first, second\n{ending}");
        let error = host.run_scenario(&scenario).unwrap_err().to_string();
        assert!(error.contains(expected), "{ending}: {error}");
    }
    assert_eq!(host.launcher.get_launch_count(), 0);
}

#[test]
fn output_check_accepts_paths_that_are_replaced_or_never_reached() {
    for scenario in [
        "set out = readonly/a\nlet out = perft 1\ndefault out = readonly/b\nfile.save $out, text",
        "set out = readonly/a\nrepeat 1\nset out = b\nend\nfile.save $out, text",
        "repeat 0\nfile.save readonly/a, text\nend",
        "quit\nfile.save readonly/a, text",
    ] {
        run_scenario(scenario).expect(scenario);
    }
}

#[test]
fn lost_output_stops_the_scenario() {
    let host = MemoryHost::default();
    host.is_output_broken.set(true);
    for command in ["print result", "perft 1", "game.run you, you"] {
        let error = host.run_scenario(&format!("{command}\nfile.save later.txt, text")).unwrap_err();
        assert!(error.is_output_failure(), "{command}: {error}");
    }
    assert!(host.files.borrow().is_empty());
}

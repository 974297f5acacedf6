//! Both ends of UCI by HTTP GET, without a network.

use std::collections::VecDeque;

use tabiya_engines::{
    EngineError, EngineIdentity, EngineOption, HttpError, Limit, OptionKind, TransportEvent,
    http::{
        HttpHost, HttpResponse, PERMISSION_TIMEOUT_MS, REQUEST_TIMEOUT_MS, TransportCommand, get_connect_timeout_ms,
        run_http_session,
    },
    testing::run_to_completion,
    uci_server::{ServerCommand, UciServer},
};

/// Commands arrive at their times. Responses are immediate, and empty once the scripted ones are used.
#[derive(Default)]
struct MockHttpHost {
    now_ms: u64,
    commands: VecDeque<(u64, TransportCommand)>,
    responses: VecDeque<(u16, &'static str)>,
    requests: Vec<(u64, String)>,
    events: Vec<TransportEvent>,
}

impl HttpHost for MockHttpHost {
    fn get_time_ms(&self) -> u64 {
        self.now_ms
    }

    async fn fetch(&mut self, url: &str, _: bool) -> Result<HttpResponse, HttpError> {
        self.requests.push((self.now_ms, url.trim_start_matches("mock?token=t&session=s&").to_owned()));
        let (status, body) = self.responses.pop_front().unwrap_or((200, ""));
        Ok(HttpResponse { status, body: body.to_owned() })
    }

    async fn receive_command(&mut self, timeout_ms: u64) -> Option<TransportCommand> {
        let deadline_ms = self.now_ms + timeout_ms;
        let command = self.commands.pop_front_if(|(time_ms, _)| *time_ms <= deadline_ms);
        self.now_ms = command.as_ref().map_or(deadline_ms, |(time_ms, _)| self.now_ms.max(*time_ms));
        command.map(|(_, command)| command)
    }

    fn emit_event(&mut self, event: TransportEvent) {
        self.events.push(event);
    }
}

fn run_session(commands: Vec<(u64, TransportCommand)>, responses: Vec<(u16, &'static str)>) -> MockHttpHost {
    let mut host = MockHttpHost { commands: commands.into(), responses: responses.into(), ..MockHttpHost::default() };
    run_to_completion(run_http_session(&mut host, "mock?token=t", "s"));
    host
}

#[test]
fn session_batches_lines_polls_keeps_alive_and_quits() {
    let commands = vec![
        (0, TransportCommand::SendLine("uci".to_owned())),
        (0, TransportCommand::SendLine("go depth 2".to_owned())),
        (0, TransportCommand::RequestOutput { duration_ms: 1_000 }),
        (15_000, TransportCommand::Close),
    ];
    let host = run_session(commands, vec![(200, ""), (200, ""), (200, "uciok\nbestmove e2e4\n")]);
    let expected = [
        (0, "n=0&send=uci&send=go%20depth%202"),
        (50, "n=1"),
        (100, "n=2"),
        (10_100, "n=3"),
        (15_000, "n=4&send=quit"),
    ];
    assert_eq!(host.requests, expected.map(|(time_ms, query)| (time_ms, query.to_owned())));
    assert_eq!(host.events[..2], ["uciok", "bestmove e2e4"].map(|line| TransportEvent::Line(line.to_owned())));
}

#[test]
fn status_distinguishes_setup_failure_from_engine_fault() {
    let message = "it exited".to_owned();
    for (response, expected, is_setup_failure) in [
        ((410, "the session has ended"), EngineError::SessionEvicted, true),
        ((503, "it exited"), EngineError::RemoteSetupFailure { message: message.clone() }, true),
        ((502, "it exited"), EngineError::RemoteFailure { message }, false),
        ((502, "<html>Bad gateway"), HttpError::Status(502).into(), true),
    ] {
        assert_eq!(expected.is_setup_failure(), is_setup_failure);
        assert_eq!(run_session(Vec::new(), vec![response]).events, [TransportEvent::Closed(expected)]);
    }
}

#[test]
fn connect_timeout_allows_for_local_network_prompt() {
    for (origin, url, expected) in [
        ("https://example.org", "http://127.0.0.1:8064/engines/1?token=t", PERMISSION_TIMEOUT_MS),
        ("https://example.org", "http://localhost?session=s", PERMISSION_TIMEOUT_MS),
        ("https://example.org", "http://192.168.1.5/uci", PERMISSION_TIMEOUT_MS),
        ("https://example.org", "https://example.com/uci", REQUEST_TIMEOUT_MS),
        ("http://127.0.0.1:8064", "http://127.0.0.1:8064/engines/1", REQUEST_TIMEOUT_MS),
    ] {
        assert_eq!(get_connect_timeout_ms(origin, url), expected, "{origin} {url}");
    }
}

#[test]
fn server_uses_increment_of_side_to_move() {
    let mut server = UciServer::new(EngineIdentity::default());
    for (position, increment) in [("position startpos", 1), ("position startpos moves e2e4", 2)] {
        server.parse_command(position);
        let command = server.parse_command("go wtime 10 btime 20 winc 1 binc 2");
        let expected = Limit::Clock { white: 10, black: 20, increment };
        assert!(matches!(command, ServerCommand::Search(request) if request.limit == expected));
    }
}

#[test]
fn server_hides_options_that_name_files() {
    let option = EngineOption { name: "Debug Log File".to_owned(), default: String::new(), kind: OptionKind::Text };
    let mut server = UciServer::new(EngineIdentity { name: "A".to_owned(), options: vec![option], build: Some(1) });
    assert!(
        matches!(server.parse_command("uci"), ServerCommand::Reply(lines) if lines == ["id name A", "id build 00000001", "uciok"])
    );
    for line in ["setoption name Debug Log File value log.txt", "export_net net.bin", "position fen 8/8/8/8/8/8/8/8 w"]
    {
        assert!(
            matches!(server.parse_command(line), ServerCommand::Reply(lines) if lines[0].starts_with("info string"))
        );
    }
    server.parse_command("position startpos moves e2e4");
    assert!(matches!(server.parse_command("go depth 3"), ServerCommand::Search(request) if request.options.is_empty()));
}

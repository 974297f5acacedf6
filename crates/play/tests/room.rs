use tabiya_chess::{Color, Position, Tree, notation, prelude::*};
use tabiya_play::room::{
    IDLE_TIMEOUT_MS, MAX_ROOM_COUNT, OpenRoomRequest, Room, RoomAction, RoomCall, RoomClient, RoomError, RoomRegistry,
    RoomRequest, RoomResponse, RoomTerms,
};

const TERMS: RoomTerms = RoomTerms { minutes: 1, increment_seconds: 0, host_is_white: true };
const SECRETS: [&str; 3] = ["host", "guest", "spectator"];
const HOST: usize = 0;
const GUEST: usize = 1;
const SPECTATOR: usize = 2;

/// A room and one client for each of `SECRETS`, on a virtual clock.
struct TestNetwork {
    room: Room,
    clients: [RoomClient; 3],
    now: u64,
}

fn get_displayed_position(client: &RoomClient) -> Position {
    let record = client.create_displayed_record();
    record.tree[record.tree.end_of(Tree::ROOT)].position.clone()
}

impl TestNetwork {
    fn open_room() -> TestNetwork {
        TestNetwork { room: Room::new(TERMS, SECRETS[HOST].to_owned(), 0), clients: Default::default(), now: 0 }
    }

    fn start_game() -> TestNetwork {
        let mut network = TestNetwork::open_room();
        network.poll_all();
        network.poll_all();
        network
    }

    fn serve_call(&mut self, index: usize, call: &RoomCall) -> RoomResponse {
        let request =
            RoomRequest { secret: SECRETS[index].to_owned(), action: call.action.clone(), known_version: None };
        match self.room.handle_request(&request, self.now) {
            Ok(()) => RoomResponse::Snapshot(self.room.create_snapshot(SECRETS[index], self.now)),
            Err(error) => RoomResponse::Rejected(error),
        }
    }

    fn complete_call(&mut self, index: usize, call: RoomCall) {
        let response = self.serve_call(index, &call);
        self.clients[index].handle_response(call, response, self.now);
    }

    fn poll_all(&mut self) {
        for index in [HOST, GUEST, SPECTATOR] {
            self.complete_call(index, RoomCall::default());
        }
    }

    fn begin_move(&mut self, index: usize, san: &str) -> RoomCall {
        let played = notation::read(&get_displayed_position(&self.clients[index]), san).unwrap();
        self.clients[index].play_move(played).unwrap()
    }

    fn play_move(&mut self, index: usize, san: &str) {
        let call = self.begin_move(index, san);
        self.complete_call(index, call);
        self.poll_all();
    }

    fn render_feedback(&self, index: usize) -> String {
        self.clients[index].list_feedback().iter().map(ToString::to_string).collect::<Vec<_>>().join(" ")
    }
}

#[test]
fn first_visitor_plays_and_later_visitors_watch() {
    let mut network = TestNetwork::open_room();
    network.complete_call(HOST, RoomCall::default());
    assert_eq!(network.render_feedback(HOST), "Send this link to your friend. The game starts when they open it.");
    network.poll_all();
    assert_eq!(network.clients.each_ref().map(RoomClient::get_side), [Some(Color::White), Some(Color::Black), None]);
    assert_eq!(network.render_feedback(SPECTATOR), "You are watching. White to move.");
}

#[test]
fn server_rejects_actions_that_the_client_would_not_send() {
    let create_move = |uci: &str| RoomCall::from(RoomAction::Move(0, uci.to_owned()));
    let mut network = TestNetwork::open_room();
    network.complete_call(HOST, create_move("e2e4"));
    assert_eq!(network.render_feedback(HOST), "Your opponent has not come yet.");
    for (index, uci, expected) in [
        (GUEST, "e2e4", "It is not your turn."),
        (SPECTATOR, "e2e4", "You are only watching this game."),
        (HOST, "e3e4", "There is no piece on e3."),
    ] {
        network.complete_call(index, create_move(uci));
        assert_eq!(network.render_feedback(index), expected);
    }
}

#[test]
fn move_is_displayed_while_offline_and_played_once() {
    let mut network = TestNetwork::start_game();
    let call = network.begin_move(HOST, "e4");
    network.serve_call(HOST, &call);
    let retry = network.clients[HOST].handle_response(call, RoomResponse::ConnectionLost, 0).unwrap();
    assert_eq!(network.render_feedback(HOST), "**The connection is lost.** Trying again…");
    assert_eq!(get_displayed_position(&network.clients[HOST]).turn(), Color::Black);
    assert!(retry.delay_ms > 0 && !network.clients[HOST].can_move());
    network.complete_call(GUEST, RoomCall::default());
    let reply = network.begin_move(GUEST, "e5");
    network.complete_call(GUEST, reply);
    network.complete_call(HOST, retry);
    assert_eq!(network.render_feedback(HOST), "Your move.");
    let saved_pgn = network.clients[HOST].create_saved_record().unwrap().to_pgn();
    assert!(saved_pgn.contains("[White \"You\"]") && saved_pgn.ends_with("e5 { [%clk 0:01:00] } *\n"), "{saved_pgn}");
}

#[test]
fn draw_offer_is_declined_by_a_move_and_accepted_by_an_offer() {
    let mut network = TestNetwork::start_game();
    network.complete_call(HOST, RoomAction::Draw.into());
    network.play_move(HOST, "e4");
    assert_eq!(network.render_feedback(HOST), "Your opponent's move. You have offered a draw.");
    assert_eq!(network.render_feedback(GUEST), "Your move. **White offers a draw.**");
    assert_eq!(network.clients[HOST].offer_or_accept_draw(), None);
    network.play_move(GUEST, "e5");
    network.complete_call(GUEST, RoomAction::Draw.into());
    assert!(network.clients[GUEST].is_playing());
    network.complete_call(HOST, RoomAction::Draw.into());
    assert_eq!(network.render_feedback(HOST), "**1/2-1/2** The players agreed to a draw.");
}

#[test]
fn client_extrapolates_the_clock_and_server_ends_the_game_on_time() {
    let mut network = TestNetwork::start_game();
    network.play_move(HOST, "e4");
    network.play_move(GUEST, "e5");
    let remaining_ms = [Color::White, Color::Black].map(|color| network.clients[GUEST].get_remaining_ms(color, 10_000));
    assert_eq!(remaining_ms, [Some(50_000), Some(60_000)]);
    assert_eq!(network.room.get_ms_until_flag(10_000), Some(50_000));
    network.now = 60_000;
    network.play_move(HOST, "Nf3");
    assert_eq!(network.render_feedback(HOST), "**0-1** White ran out of time. Black wins.");
    assert_eq!(get_displayed_position(&network.clients[HOST]).turn(), Color::White);
}

#[test]
fn full_registry_evicts_only_idle_rooms() {
    let create_request = || OpenRoomRequest { secret: SECRETS[HOST].to_owned(), terms: TERMS };
    let mut registry = RoomRegistry::default();
    let names: Vec<_> =
        (0..MAX_ROOM_COUNT as u64).map(|number| registry.open_room(create_request(), number, 0).unwrap()).collect();
    registry.access_room(&names[0], 1).unwrap();
    assert_eq!(registry.open_room(create_request(), u64::MAX, IDLE_TIMEOUT_MS - 1), Err(RoomError::ServerFull));
    assert!(registry.open_room(create_request(), u64::MAX, IDLE_TIMEOUT_MS).is_ok());
    assert!(registry.access_room(&names[0], IDLE_TIMEOUT_MS).is_ok());
    assert_eq!(registry.access_room(&names[1], IDLE_TIMEOUT_MS).err(), Some(RoomError::NotFound));
}

#[test]
fn request_bodies_keep_their_json_fields() {
    let json = r#"{"secret":"s","action":{"move":[0,"e2e4"]},"seen":3}"#;
    assert_eq!(serde_json::to_string(&serde_json::from_str::<RoomRequest>(json).unwrap()).unwrap(), json);
    assert_eq!(serde_json::to_string(&TERMS).unwrap(), r#"{"minutes":1,"increment":0,"host_is_white":true}"#);
}

fn create_random_call(client: &mut RoomClient, random: &mut fastrand::Rng) -> Option<RoomCall> {
    match random.u8(..200) {
        0 => client.resign_game(),
        1..4 => client.offer_or_accept_draw(),
        _ => client.play_move(random.choice(get_displayed_position(client).legal_moves())?),
    }
}

#[test]
fn clients_converge_despite_lost_repeated_and_reordered_messages() {
    let mut total_ply_count = 0;
    for seed in 0..30 {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut network = TestNetwork::start_game();
        let mut calls = Vec::from([HOST, GUEST, SPECTATOR].map(|index| (index, RoomCall::default())));
        let mut responses = Vec::new();
        let mut confirmed_ply_counts = [0; 3];
        for _ in 0..400 {
            network.now += random.u64(..400);
            match random.u8(..3) {
                0 => {
                    let index = random.usize(..3);
                    calls
                        .extend(create_random_call(&mut network.clients[index], &mut random).map(|call| (index, call)));
                }
                1 if !calls.is_empty() => {
                    let (index, call) = calls.swap_remove(random.usize(..calls.len()));
                    let mut response = RoomResponse::ConnectionLost;
                    if random.u8(..8) > 0 {
                        response = network.serve_call(index, &call);
                        assert!(matches!(response, RoomResponse::Snapshot(_)), "seed {seed}: {response:?}");
                    }
                    responses.push((
                        index,
                        call,
                        if random.u8(..8) > 0 { response } else { RoomResponse::ConnectionLost },
                    ));
                }
                2 if !responses.is_empty() => {
                    let (index, call, response) = responses.swap_remove(random.usize(..responses.len()));
                    let client = &mut network.clients[index];
                    calls.extend(client.handle_response(call, response, network.now).map(|next| (index, next)));
                    let ply_count =
                        client.create_saved_record().map_or(0, |record| record.tree.line_after(Tree::ROOT).count());
                    assert!(ply_count >= confirmed_ply_counts[index], "seed {seed}");
                    confirmed_ply_counts[index] = ply_count;
                }
                _ => {}
            }
        }
        for (index, call) in calls.into_iter().chain(responses.into_iter().map(|(index, call, _)| (index, call))) {
            network.complete_call(index, call);
        }
        network.poll_all();
        let expected = network.room.create_snapshot(SECRETS[HOST], network.now).pgn;
        for client in &network.clients {
            assert_eq!(client.create_displayed_record().to_pgn(), expected, "seed {seed}");
        }
        assert!(
            network.clients[HOST].is_over() || network.clients[HOST].can_move() != network.clients[GUEST].can_move()
        );
        total_ply_count += confirmed_ply_counts[HOST];
    }
    assert!(total_ply_count > 100, "only {total_ply_count} plies were played");
}

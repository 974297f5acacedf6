use shakmaty::{Color, Role};
use tabiya_messages::{CatalogueError, List, Localize, Message, ToArgument, add_catalogue, has_message, message, text};

#[derive(Localize)]
#[localize(prefix = "count")]
enum Count {
    Games {
        count: usize,
    },
    #[localize(transparent)]
    Other(Message),
}

#[test]
fn derived_message_selects_plural_form() {
    let rendered = [0, 1, 2].map(|count| Count::Games { count }.to_string());
    assert_eq!(rendered, ["0 games", "1 game", "2 games"]);
    assert_eq!(Count::Other(message!("side-name", color = Color::Black)).to_string(), "Black");
}

#[test]
fn list_uses_conjunction_before_last_item() {
    let render_roles = |count: usize| text!("verbatim", text = List::and(&Role::ALL[..count]));
    assert_eq!([0, 1, 2, 3].map(render_roles), ["", "pawn", "pawn and knight", "pawn, knight and bishop"]);
}

#[test]
fn user_text_is_not_parsed_as_fluent() {
    let text = "{ $count } <b>{ side-name }";
    assert_eq!(Message::from_text(text).render(), text);
}

#[test]
fn sentence_keeps_final_punctuation() {
    assert_eq!(["échec", "why?", ""].map(|clause| text!("sentence", clause)), ["Échec.", "Why?", "."]);
}

#[test]
fn added_catalogue_overrides_messages() {
    assert!(!has_message("test-greeting"));
    assert_eq!(Message::new("test-greeting").render(), "⟦test-greeting⟧");
    add_catalogue("test-greeting = Hola, { $name }\nlist-and = { $head } y { $item }".to_owned()).unwrap();
    let greeting = Message::new("test-greeting").with_argument("name", List::and(["a", "b"]).to_argument());
    assert_eq!(greeting.render(), "Hola, a y b");
}

#[test]
fn add_catalogue_reports_line_of_syntax_error() {
    assert_eq!(add_catalogue("first = One\n= no id\n".to_owned()), Err(CatalogueError { line: 2 }));
    assert_eq!(add_catalogue("= no id".to_owned()), Err(CatalogueError { line: 1 }));
}

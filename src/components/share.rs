//! Shows a link for copying, as text and as a QR code, and optionally offers the same content as a file.

use leptos::{prelude::*, task::spawn_local};
use qrcodegen::{QrCode, QrCodeEcc};
use tabiya_chess::pgn::link::LinkError;
use tabiya_messages::{Message, message};

use crate::platform::{self, files};

/// Messengers and mail programs may truncate a link with more characters.
const MAX_SAFE_LINK_LENGTH: usize = 4_000;
/// The quiet zone that QR readers require, in modules.
const QR_MARGIN: i32 = 4;

/// Returns `None` if `link` is empty, or too long for a QR code.
fn render_qr_code(link: &str) -> Option<impl IntoView + use<>> {
    let code = QrCode::encode_text(link, QrCodeEcc::Low).ok().filter(|_| !link.is_empty())?;
    let modules = (0..code.size()).flat_map(|y| (0..code.size()).map(move |x| (x, y)));
    let path: String =
        modules.filter(|(x, y)| code.get_module(*x, *y)).map(|(x, y)| format!("M{x} {y}h1v1h-1z")).collect();
    let view_box = format!("-{QR_MARGIN} -{QR_MARGIN} {0} {0}", code.size() + 2 * QR_MARGIN);
    Some(view! {
        <details class="qr">
            <summary>"QR code"</summary>
            <svg role="img" aria-label="The link as a QR code" viewBox=view_box shape-rendering="crispEdges"><path d=path /></svg>
        </details>
    })
}

pub fn render_link_box(label: &'static str, link: String) -> AnyView {
    render_controls(label, Ok(link), None)
}

/// `file` is the name and the text of the download.
pub fn render_share_box(label: &'static str, link: Result<String, LinkError>, file: (String, String)) -> AnyView {
    render_controls(label, link, Some(file))
}

fn render_controls(label: &'static str, link: Result<String, LinkError>, file: Option<(String, String)>) -> AnyView {
    let notice: RwSignal<Option<Message>> = RwSignal::new(match &link {
        Ok(link) => (link.len() > MAX_SAFE_LINK_LENGTH && file.is_some()).then(|| message!("share-long-link")),
        Err(error) => Some(message!("sentence", clause = error)),
    });
    let link = link.unwrap_or_default();
    let qr_code = render_qr_code(&link);
    let stored_link = StoredValue::new(link.clone());
    let copy_link = move |_| {
        let link = stored_link.get_value();
        spawn_local(async move {
            let is_copied = platform::copy_text(&link).await;
            notice.try_set(Some(if is_copied { message!("share-copied") } else { message!("share-copy-failed") }));
        });
    };
    let select_link = |event: web_sys::FocusEvent| event_target::<web_sys::HtmlInputElement>(&event).select();
    view! {
        <div class="row">
            <input readonly aria-label=label value=link on:focus=select_link />
            <button class="primary" on:click=copy_link>"Copy link"</button>
            {file.map(|(name, text)| view! { <button on:click=move |_| files::download_file(&name, gloo_file::Blob::new(text.as_str()))>"Download file"</button> })}
        </div>
        <p class="tally" aria-live="polite">{move || notice.get().map(|notice| notice.render())}</p>
        {qr_code}
    }
    .into_any()
}

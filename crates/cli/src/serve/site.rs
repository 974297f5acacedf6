//! The site's files: from a directory, or embedded in the program.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use axum::{
    Router,
    http::{HeaderName, HeaderValue, StatusCode, Uri, header},
};
use include_dir::Dir;
use tower_http::{services::ServeDir, set_header::SetResponseHeaderLayer};

#[cfg(feature = "site")]
static EMBEDDED_SITE: Dir = include_dir::include_dir!("$CARGO_MANIFEST_DIR/../../dist");
#[cfg(not(feature = "site"))]
static EMBEDDED_SITE: Dir = Dir::new("", &[]);

fn create_embedded_routes() -> Router {
    Router::new().fallback(async |uri: Uri| {
        let name = Some(uri.path().trim_start_matches('/')).filter(|name| !name.is_empty()).unwrap_or("index.html");
        let headers = [(header::CONTENT_TYPE, mime_guess::from_path(name).first_or_octet_stream().to_string())];
        EMBEDDED_SITE.get_file(name).map(|file| (headers, file.contents())).ok_or(StatusCode::NOT_FOUND)
    })
}

pub fn create_routes(directory: Option<PathBuf>, overlay: Option<PathBuf>) -> Result<Router> {
    let site = match directory.or_else(|| EMBEDDED_SITE.entries().is_empty().then(|| "dist".into())) {
        Some(site) => {
            ensure!(
                site.join("index.html").is_file(),
                "there is no site in {}: build it with ./run build, or name one with --site",
                site.display()
            );
            Router::new().fallback_service(ServeDir::new(site))
        }
        None => create_embedded_routes(),
    };
    let Some(overlay) = overlay else { return Ok(site) };
    // This tells the service worker to ask for each file anew.
    let overlay_header =
        SetResponseHeaderLayer::overriding(HeaderName::from_static("tabiya-overlay"), HeaderValue::from_static("1"));
    Ok(Router::new().fallback_service(ServeDir::new(overlay).fallback(site)).layer(overlay_header))
}

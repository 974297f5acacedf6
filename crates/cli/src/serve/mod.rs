//! `tabiya serve`: the built site and rooms, and on this computer only its engines.

mod engine_session;
mod engines;
mod rooms;
mod site;

use std::{io, net::Ipv4Addr, path::PathBuf};

use anyhow::{Context, Result};
use axum::{
    Router,
    extract::{Request, State},
    http::{HeaderValue, StatusCode, header},
    middleware::{self, Next},
    response::{IntoResponse, Response},
};
use engine_session::ServedEngine;
use tokio::net::TcpListener;
use tower_http::{compression::CompressionLayer, set_header::SetResponseHeaderLayer};

use crate::engine::{BlockingEngine, EngineCommand};

/// Browsers keep progress by address, so the port should be the same each time.
const DEFAULT_PORT: u16 = 8064;

#[derive(clap::Args)]
pub struct ServeOptions {
    /// The directory that holds the built site [default: the one inside this program, or else dist]
    #[arg(long)]
    site: Option<PathBuf>,
    /// A directory whose files override the site's, such as lessons being edited
    #[arg(long)]
    overlay: Option<PathBuf>,
    /// The port to listen on, or 0 for any free one [default: 8064]
    #[arg(long, env = "PORT")]
    port: Option<u16>,
    /// A UCI or XBoard program to offer to the page. May be repeated
    #[arg(long, value_name = "COMMAND")]
    engine: Vec<String>,
    /// Another site whose pages may use those engines, such as https://example.org
    #[arg(long)]
    origin: Vec<String>,
    /// Open the site and its rooms, but never the engines, to the local network [default: the first private address]
    #[arg(long, value_name = "ADDRESS")]
    lan: Option<Option<Ipv4Addr>>,
}

/// Another site can point its own name at this computer, but its requests then carry that name.
async fn check_host(State(listen_address): State<Ipv4Addr>, request: Request, next: Next) -> Response {
    let host = request
        .headers()
        .get(header::HOST)
        .and_then(|host| host.to_str().ok()?.parse::<axum::http::uri::Authority>().ok());
    let is_allowed = host.is_some_and(|host| {
        host.host() == listen_address.to_string()
            || (listen_address == Ipv4Addr::LOCALHOST && host.host() == "localhost")
    });
    if is_allowed {
        next.run(request).await
    } else {
        (StatusCode::FORBIDDEN, format!("Tabiya answers here only as {listen_address}")).into_response()
    }
}

async fn bind_listener(port: Option<u16>) -> Result<TcpListener> {
    let bind = |port| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
    let requested_port = port.unwrap_or(DEFAULT_PORT);
    match bind(requested_port).await {
        Err(error) if port.is_none() && error.kind() == io::ErrorKind::AddrInUse => {
            print_diagnostic!(
                "Port {DEFAULT_PORT} is taken, so another is used. Progress saved at port {DEFAULT_PORT} stays there."
            );
            Ok(bind(0).await?)
        }
        result => result.with_context(|| format!("cannot listen on port {requested_port}")),
    }
}

fn find_private_address() -> Result<Ipv4Addr> {
    let get_private_address = |interface: if_addrs::Interface| match interface.ip() {
        std::net::IpAddr::V4(address) => Some(address).filter(Ipv4Addr::is_private),
        std::net::IpAddr::V6(_) => None,
    };
    if_addrs::get_if_addrs()?
        .into_iter()
        .find_map(get_private_address)
        .context("this computer has no private address: give one after --lan")
}

/// Tests each engine, and gives it a name that no other has.
fn start_engines(addresses: &[String]) -> Result<Vec<ServedEngine>> {
    let mut served_engines: Vec<ServedEngine> = Vec::new();
    for (address, number) in addresses.iter().zip(1..) {
        let engine = BlockingEngine::start(&EngineCommand::parse(Some(address))?)?;
        let mut identity = engine.get_identity().clone();
        if identity.name.is_empty() {
            identity.name = format!("Engine {number}");
        }
        if served_engines.iter().any(|other| other.identity.name == identity.name) {
            identity.name = format!("{} #{number}", identity.name);
        }
        served_engines.push(ServedEngine { spec: engine.get_spec().clone(), identity });
    }
    Ok(served_engines)
}

#[tokio::main(flavor = "current_thread")]
pub async fn run_server(options: ServeOptions) -> Result<()> {
    let site = site::create_routes(options.site, options.overlay)?;
    let listener = bind_listener(options.port).await?;
    let address = listener.local_addr()?;
    let served_engines = start_engines(&options.engine)?;
    let mut secret = [0; 16];
    getrandom::fill(&mut secret).map_err(|error| anyhow::anyhow!("cannot make a token: {error}"))?;
    let mut origins = vec![format!("http://{address}"), format!("http://localhost:{}", address.port())];
    origins.extend(options.origin.iter().map(|origin| origin.trim_end_matches('/').to_owned()));
    let token = format!("{:032x}", u128::from_le_bytes(secret));
    for (engine, number) in served_engines.iter().zip(1..) {
        print_diagnostic!("{} answers at http://{address}/engines/{number}?token={token}", engine.identity.name);
    }
    let page = if served_engines.is_empty() { String::new() } else { format!("#/engines?token={token}") };
    let engine_routes = engines::create_routes(served_engines, token, origins);
    let lan = options.lan.map(|given| given.map_or_else(find_private_address, Ok)).transpose()?;
    let rooms = rooms::create_room_router(format!("http://{}:{}/", lan.unwrap_or(Ipv4Addr::LOCALHOST), address.port()));
    let create_app = |routes: Router, listen_address: Ipv4Addr| {
        routes
            .fallback_service(site.clone())
            .layer(CompressionLayer::new())
            // An edited lesson shows at the next reload.
            .layer(SetResponseHeaderLayer::if_not_present(header::CACHE_CONTROL, HeaderValue::from_static("no-cache")))
            .layer(middleware::from_fn_with_state(listen_address, check_host))
    };
    // The network has a listener of its own, with no route to the engines.
    if let Some(lan) = lan.filter(|lan| *lan != Ipv4Addr::LOCALHOST) {
        let listener =
            TcpListener::bind((lan, address.port())).await.with_context(|| format!("cannot listen at {lan}"))?;
        print_diagnostic!("Others on your network can open http://{lan}:{}/", address.port());
        tokio::spawn(axum::serve(listener, create_app(rooms.clone(), lan)).into_future());
    }
    println!("Tabiya is at http://{address}/{page}");
    axum::serve(listener, create_app(engine_routes.merge(rooms), Ipv4Addr::LOCALHOST)).await?;
    Ok(())
}

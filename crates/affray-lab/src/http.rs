//! The transport: the embedded page, JSON-RPC by WebSocket or POST, and the recording.

use std::io;
use std::sync::{Arc, mpsc};

use axum::Router;
use axum::body::Bytes;
use axum::extract::ws::{self, WebSocket, WebSocketUpgrade};
use axum::extract::{DefaultBodyLimit, State};
use axum::http::{StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use axum::serve::ListenerExt;
use rust_embed::Embed;
use tokio::sync::{oneshot, watch};

use crate::guard;
use crate::workbench::{Message, Pictures};

/// A message may hold a recording.
const MAX_MESSAGE_BYTES: usize = 64 << 20;

/// How many pictures a page may be behind by.
const MOST_UNREAD: usize = 3;

#[derive(Embed)]
#[folder = "web"]
struct Assets;

#[derive(Clone)]
struct Link {
    inbox: mpsc::Sender<Message>,
    pictures: watch::Sender<Pictures>,
}

impl Link {
    async fn ask<T>(&self, message: impl FnOnce(oneshot::Sender<T>) -> Message) -> Option<T> {
        let (sender, reply) = oneshot::channel();
        self.inbox.send(message(sender)).ok()?;
        reply.await.ok()
    }
}

/// The work of the thread that serves.
pub fn server(
    listener: std::net::TcpListener,
    inbox: mpsc::Sender<Message>,
    pictures: watch::Sender<Pictures>,
) -> io::Result<impl FnOnce()> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    listener.set_nonblocking(true)?;
    let listener = runtime.block_on(async { tokio::net::TcpListener::from_std(listener) })?;
    // Frames are small and must not wait for the next.
    let listener = listener.tap_io(|stream| _ = stream.set_nodelay(true));
    let router = Router::new()
        .route("/rpc", get(upgrade).post(post))
        .route("/recording", get(recording))
        .fallback_service(get(asset))
        .layer(DefaultBodyLimit::max(MAX_MESSAGE_BYTES))
        .layer(axum::middleware::from_fn(guard::only_own_pages))
        .with_state(Link { inbox, pictures });
    Ok(move || runtime.block_on(axum::serve(listener, router).into_future()).expect("it retries whatever fails"))
}

async fn asset(uri: Uri) -> Response {
    let path = if uri.path() == "/" { "index.html" } else { uri.path().trim_start_matches('/') };
    let media = match path.rsplit('.').next() {
        Some("html") => Some("text/html; charset=utf-8"),
        Some("css") => Some("text/css; charset=utf-8"),
        Some("js") => Some("text/javascript; charset=utf-8"),
        Some("svg") => Some("image/svg+xml"),
        _ => None,
    };
    match media.zip(Assets::get(path)) {
        Some((media, file)) => ([(header::CONTENT_TYPE, media)], file.data).into_response(),
        None => (StatusCode::NOT_FOUND, "the lab has no such page\n").into_response(),
    }
}

/// A recording holds every secret, so it goes to a file and never through the page.
async fn recording(State(link): State<Link>) -> Response {
    match link.ask(Message::Download).await {
        Some(Ok(recording)) => {
            let name = format!("attachment; filename=\"{}.{}\"", recording.content.ruleset, affray::save::EXTENSION);
            let headers =
                [(header::CONTENT_TYPE, "application/octet-stream".into()), (header::CONTENT_DISPOSITION, name)];
            (headers, recording.to_text()).into_response()
        }
        Some(Err(error)) => (StatusCode::CONFLICT, format!("{error}\n")).into_response(),
        None => StatusCode::SERVICE_UNAVAILABLE.into_response(),
    }
}

async fn post(State(link): State<Link>, body: Bytes) -> Response {
    match link.ask(|reply| Message::Request(body, reply)).await {
        Some(Some(reply)) => ([(header::CONTENT_TYPE, "application/json")], reply).into_response(),
        Some(None) => StatusCode::NO_CONTENT.into_response(),
        None => StatusCode::SERVICE_UNAVAILABLE.into_response(),
    }
}

async fn upgrade(State(link): State<Link>, uri: Uri, request: WebSocketUpgrade) -> Response {
    let window = if uri.query() == Some("paced") { MOST_UNREAD } else { usize::MAX };
    let request = request.max_message_size(MAX_MESSAGE_BYTES).max_frame_size(MAX_MESSAGE_BYTES);
    request.on_upgrade(move |socket| async move { _ = converse(socket, link, window).await })
}

/// Only the latest picture of each part is sent, so a slow page skips frames and holds nobody up. A browser
/// would queue them without end, so a page answers each with an empty message, and no more than `window` are under way.
async fn converse(mut socket: WebSocket, link: Link, window: usize) -> Option<()> {
    let (mut pictures, mut sent, mut reply) = (link.pictures.subscribe(), Pictures::default(), None::<String>);
    link.inbox.send(Message::Visitor).ok()?;
    let mut unread = 0_usize;
    loop {
        // What a call has changed comes before its reply.
        let is_sending = unread < window || reply.is_some();
        let latest = if is_sending { pictures.borrow_and_update().clone() } else { sent.clone() };
        for (picture, _) in latest.iter().zip(&sent).filter(|(new, old)| !new.is_empty() && !Arc::ptr_eq(new, old)) {
            socket.send(ws::Message::text(&**picture)).await.ok()?;
            unread += 1;
        }
        sent = latest;
        if let Some(reply) = reply.take() {
            socket.send(ws::Message::text(reply)).await.ok()?;
        }
        tokio::select! {
            changed = pictures.changed(), if unread < window => changed.ok()?,
            message = socket.recv() => match message?.ok()? {
                ws::Message::Text(text) if text.is_empty() => unread = unread.saturating_sub(1),
                ws::Message::Text(text) => reply = link.ask(|reply| Message::Request(text.into(), reply)).await?,
                ws::Message::Binary(bytes) => reply = link.ask(|reply| Message::Request(bytes, reply)).await?,
                _ => {}
            },
        }
    }
}

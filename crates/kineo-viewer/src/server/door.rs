//! Every request comes through here: its size, its source, its route, then its sender.

use std::sync::Arc;
use std::time::Duration;

use axum::extract::{Query, State};
use axum::http::{HeaderValue, Method, StatusCode, header};
use axum::response::{IntoResponse, Response};

use super::refusal::Refusal;
use super::request::{Answer, Request, json};
use super::{Shared, browse, watch};
use crate::assets;

const LONGEST_URL: usize = 4096;
const LONGEST_BODY: usize = 16_384;
pub(super) const PATIENCE: Duration = Duration::from_secs(10);

type Route = (Method, &'static str, fn(&Request) -> Answer);

const ROUTES: &[Route] = &[
    (Method::GET, "/api/session", browse::session),
    (Method::GET, "/api/search", browse::search),
    (Method::GET, "/api/boards", browse::boards),
    (Method::GET, "/api/board", browse::board),
    (Method::POST, "/api/settle", browse::settle),
    (Method::GET, "/api/replay", watch::replay),
    (Method::GET, "/api/frames", watch::frames),
    (Method::GET, "/api/step", watch::step),
    (Method::GET, "/api/paths", watch::paths),
    (Method::GET, "/api/motion", watch::motion),
    (Method::GET, "/api/events", watch::events),
    (Method::GET, "/api/survey", watch::survey),
    (Method::GET, "/api/clip", watch::clip),
];

const HEADERS: [(&str, &str); 5] = [
    ("content-security-policy", "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"),
    ("x-content-type-options", "nosniff"),
    ("cross-origin-resource-policy", "same-origin"),
    ("referrer-policy", "same-origin"),
    ("cache-control", "no-store"),
];

pub(super) async fn enter(State(server): State<Arc<Shared>>, request: axum::extract::Request) -> Response {
    let mut response = admit(server, request).await.into_response();
    for (name, value) in HEADERS {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}

async fn admit(server: Arc<Shared>, request: axum::extract::Request) -> Answer {
    let (head, body) = request.into_parts();
    let too_large = |status| Refusal::new(status, "bad_request", "the request is too large");
    if head.uri.path_and_query().is_some_and(|url| url.as_str().len() > LONGEST_URL) {
        return Err(too_large(StatusCode::URI_TOO_LONG));
    } else if axum::body::HttpBody::size_hint(&body).lower() > LONGEST_BODY as u64 {
        return Err(too_large(StatusCode::PAYLOAD_TOO_LARGE));
    }
    server.access.check_source(&head.headers)?;

    let (path, method) = (head.uri.path(), if head.method == Method::HEAD { Method::GET } else { head.method });
    let allow = |wanted: &Method| {
        (method == wanted).then_some(()).ok_or_else(|| Refusal::new(StatusCode::METHOD_NOT_ALLOWED, "bad_request", ""))
    };
    if let Some((kind, content)) = assets::file(if path == "/" { "index.html" } else { path.trim_start_matches('/') }) {
        return allow(&Method::GET).map(|()| ([(header::CONTENT_TYPE, kind)], content).into_response());
    } else if path == "/api/look" {
        return allow(&Method::GET).and_then(|()| json(serde_json::json!(server.settings.look)));
    }
    let (wanted, _, answer) = ROUTES.iter().find(|(_, known, _)| *known == path).ok_or_else(Refusal::not_found)?;
    allow(wanted)?;
    let visitor = server.access.identify(&head.headers, server.settings.roles)?;

    let Query(query) = Query::try_from_uri(&head.uri).map_err(Refusal::bad)?;
    let body = tokio::time::timeout(PATIENCE, axum::body::to_bytes(body, LONGEST_BODY)).await.map_err(Refusal::bad)?;
    let body = body.map_err(|_| too_large(StatusCode::PAYLOAD_TOO_LARGE))?;
    // A request that is abandoned while it waits here, as in scrubbing, costs nothing.
    let turn = Arc::clone(&server.workers).acquire_owned().await.map_err(Refusal::failed)?;
    let work =
        tokio::task::spawn_blocking(move || (answer(&Request { server: &server, visitor, query, body }), turn).0);
    work.await.map_err(Refusal::failed)?
}

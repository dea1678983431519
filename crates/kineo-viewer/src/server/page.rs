//! The page's files and routes, which only the page itself may call.

use std::sync::Arc;

use axum::body::HttpBody;
use axum::extract::Query;
use axum::http::{Method, StatusCode, header};
use axum::response::IntoResponse;

use super::access::check_origin;
use super::door::{PATIENCE, Visit};
use super::lanes::Lane;
use super::refusal::Refusal;
use super::request::{Answer, Request, Route, json};
use super::{browse, metrics, watch};
use crate::assets;

const LONGEST_BODY: usize = 16_384;

const ROUTES: &[Route] = &[
    Route::new("GET /api/session", Lane::Light, browse::session),
    Route::new("GET /api/search", Lane::Light, browse::search),
    Route::new("GET /api/boards", Lane::Light, browse::boards),
    Route::new("GET /api/board", Lane::Light, browse::board),
    Route::new("POST /api/settle", Lane::Store, browse::settle),
    Route::new("GET /api/replay", Lane::Watching, watch::replay),
    Route::new("GET /api/frames", Lane::Watching, watch::frames),
    Route::new("GET /api/step", Lane::Watching, watch::step),
    Route::new("GET /api/paths", Lane::Watching, watch::paths),
    Route::new("GET /api/motion", Lane::Watching, watch::motion),
    Route::new("GET /api/events", Lane::Watching, watch::events),
    Route::new("GET /api/survey", Lane::Bulk, watch::survey),
    Route::new("GET /api/kinds", Lane::Asking, watch::kinds),
    Route::new("GET /api/find", Lane::Asking, watch::find),
    Route::new("GET /api/level", Lane::Asking, watch::level),
    Route::new("GET /api/triangles", Lane::Asking, watch::triangles),
    Route::new("GET /api/evidence", Lane::Bulk, watch::evidence),
    Route::new("GET /api/race", Lane::Bulk, watch::race),
    Route::new("GET /api/clip", Lane::Bulk, watch::clip),
    Route::new("GET /metrics", Lane::Light, metrics::text),
];

pub(super) async fn admit(visit: &mut Visit) -> Answer {
    let too_large = || Refusal::new(StatusCode::PAYLOAD_TOO_LARGE, "bad_request", "the request is too large");
    if visit.body.size_hint().lower() > LONGEST_BODY as u64 {
        return Err(too_large());
    }
    let server = Arc::clone(&visit.server);
    server.access.check_host(&visit.head.headers)?;
    check_origin(&visit.head.headers)?;

    let path = visit.head.uri.path();
    if let Some((kind, content)) = assets::file(if path == "/" { "index.html" } else { path.trim_start_matches('/') }) {
        visit.route = "GET /";
        return visit.allow(&Method::GET).map(|()| ([(header::CONTENT_TYPE, kind)], content).into_response());
    } else if path == "/api/look" {
        visit.route = "GET /api/look";
        return visit.allow(&Method::GET).and_then(|()| json(serde_json::json!(server.settings.look)));
    }
    let route = ROUTES.iter().find(|route| route.path() == path).ok_or_else(Refusal::not_found)?;
    visit.allow(&route.method())?;
    visit.route = route.name;
    super::access::check_site(&visit.head.headers)?;
    let visitor = server.access.identify(&visit.head.headers, server.settings.roles)?;
    visit.account = visitor.account.clone();

    let Query(query) = Query::try_from_uri(&visit.head.uri).map_err(Refusal::bad)?;
    let body = axum::body::to_bytes(std::mem::take(&mut visit.body), LONGEST_BODY);
    let body = tokio::time::timeout(PATIENCE, body).await.map_err(Refusal::bad)?.map_err(|_| too_large())?;
    route.run(Request { server, visitor, query, body, leash: Default::default() }).await
}

//! `/api/v1`, which games call and which is supported for ever. `openapi.json` describes it.

mod allowances;
mod body;
mod check;
mod form;
mod origins;
mod reading;
mod uploading;

use std::collections::HashMap;
use std::sync::Arc;

use axum::body::Bytes;
use axum::extract::Query;
use axum::http::{Method, StatusCode, header};
use axum::response::Response;
use percent_encoding::percent_decode_str;

pub(super) use allowances::Allowances;
pub(super) use body::LONGEST_UPLOAD;

use super::browse;
use super::door::Visit;
use super::lanes::Lane;
use super::refusal::Refusal;
use super::request::{Answer, Request, Route, json};
use crate::roles::Rights;

pub(super) const PREFIX: &str = "/api/v1/";
const DESCRIPTION: &str = include_str!("../../../openapi.json");

struct Operation {
    route: Route,
    /// The names that its query may have.
    names: &'static [&'static str],
    /// If it is an upload, the role that it needs.
    role: Option<Role>,
}

type Role = (&'static str, fn(&Rights) -> bool);

const OPERATIONS: &[Operation] = &[
    Operation {
        route: Route::new("GET /api/v1/replays", Lane::Light, reading::search),
        names: &[
            "scope",
            "participant",
            "player",
            "accused",
            "accused_account",
            "status",
            "tag",
            "map",
            "since",
            "until",
            "order",
            "limit",
            "after",
        ],
        role: None,
    },
    Operation { route: Route::new(reading::FILE_ROUTE, Lane::Store, reading::file), names: &[], role: None },
    Operation {
        route: Route::new("GET /api/v1/boards/{name}", Lane::Light, browse::board),
        names: &["limit", "after"],
        role: None,
    },
    Operation {
        route: Route::new("POST /api/v1/replays", Lane::Store, uploading::round),
        names: &["id"],
        role: Some(("upload", |may| may.upload)),
    },
    Operation {
        route: Route::new("POST /api/v1/reports", Lane::Store, uploading::report),
        names: &["accused", "reason", "reporter", "id"],
        role: Some(("file_report", |may| may.file_report)),
    },
    Operation {
        route: Route::new("POST /api/v1/boards/{name}", Lane::Store, uploading::score),
        names: &["score", "wins", "account"],
        role: Some(("submit_score", |may| may.submit_score)),
    },
];

impl Operation {
    /// The start of its path, and the name of the value that ends the path, if one does.
    fn pattern(&self) -> (&'static str, Option<&'static str>) {
        match self.route.path().split_once('{') {
            Some((start, name)) => (start, name.strip_suffix('}')),
            None => (self.route.path(), None),
        }
    }

    fn has_path(&self, path: &str) -> bool {
        match self.pattern() {
            (whole, None) => path == whole,
            (start, Some(_)) => path.strip_prefix(start).is_some_and(|rest| !rest.is_empty() && !rest.contains('/')),
        }
    }

    /// A misspelt name is refused, since ignoring `acount` would give a score to the wrong account.
    fn add_value(&self, values: &mut HashMap<String, String>, name: String, value: String) -> Result<(), Refusal> {
        if !self.names.contains(&name.as_str()) {
            return Err(Refusal::bad(format!("there is no parameter {name:?}; this route has {:?}", self.names)));
        } else if values.contains_key(&name) {
            return Err(Refusal::bad(format!("`{name}` is given twice")));
        } else if value.is_empty() && name != "reason" {
            return Err(Refusal::bad(format!("`{name}` is empty; give it a value, or leave it out")));
        }
        values.insert(name, value);
        Ok(())
    }

    fn values(&self, visit: &Visit) -> Result<HashMap<String, String>, Refusal> {
        let url = &visit.head.uri;
        let not_text = |_| Refusal::bad("the URL must be UTF-8");
        percent_decode_str(url.query().unwrap_or_default()).decode_utf8().map_err(not_text)?;
        let Query(pairs) = Query::<Vec<(String, String)>>::try_from_uri(url).map_err(Refusal::bad)?;
        let mut values = HashMap::new();
        for (name, value) in pairs {
            self.add_value(&mut values, name, value)?;
        }
        if let (start, Some(name)) = self.pattern() {
            let value = percent_decode_str(&url.path()[start.len()..]).decode_utf8().map_err(not_text)?;
            values.insert(name.into(), value.into());
        }
        Ok(values)
    }
}

fn find(visit: &Visit) -> Result<&'static Operation, Refusal> {
    let at_path: Vec<_> = OPERATIONS.iter().filter(|operation| operation.has_path(visit.head.uri.path())).collect();
    match at_path.iter().find(|operation| operation.route.method() == visit.method()) {
        Some(operation) if operation.role.is_some() && !visit.server.takes_uploads => {
            Err(Refusal::new(StatusCode::NOT_FOUND, "no_uploads", "this server was started without --uploads"))
        }
        Some(operation) => Ok(operation),
        None if at_path.is_empty() => {
            let detail = "there is no such route; /api/v1/openapi.json lists them, and a client's URL ends before /api";
            Err(Refusal::new(StatusCode::NOT_FOUND, "no_such_route", detail))
        }
        None => {
            let methods: Vec<_> = at_path.iter().map(|operation| operation.route.method()).collect();
            Err(Refusal::wrong_method(&methods.iter().collect::<Vec<_>>()))
        }
    }
}

pub(super) async fn admit(visit: &mut Visit) -> Answer {
    let server = Arc::clone(&visit.server);
    server.access.check_host(&visit.head.headers)?;
    server.library.archive()?;
    origins::check(visit)?;
    if origins::is_preflight(visit) {
        visit.route = "OPTIONS";
        return Ok(origins::preflight());
    }
    if visit.head.uri.path() == "/api/v1/openapi.json" {
        visit.route = "GET /api/v1/openapi.json";
        return visit.allow(&Method::GET).and_then(|()| json(DESCRIPTION));
    }

    let operation = find(visit)?;
    visit.route = operation.route.name;
    let visitor = server.access.identify(&visit.head.headers, server.settings.roles)?;
    visit.account = visitor.account.clone();
    server.allowances.count_request(&visitor)?;
    if let Some((role, _)) = operation.role.filter(|(_, is_held)| !is_held(&visitor.may)) {
        return Err(Refusal::forbidden(format!("the token's rank is below `{role}` in the server's [roles]")));
    }
    let query = operation.values(visit)?;
    let request = Request { server, visitor, query, body: Bytes::new(), leash: Default::default() };
    match operation.role {
        Some(_) => upload(visit, operation, request).await,
        None if operation.route.name == reading::FILE_ROUTE => download(operation, request).await,
        None => operation.route.run(request).await,
    }
}

/// The account's turn lasts until the file has been sent.
async fn download(operation: &Operation, request: Request) -> Answer {
    let turn = request.server.allowances.wait_for_turn(&request.visitor).await?;
    let (head, file) = operation.route.run(request).await?.into_parts();
    let bytes = axum::body::to_bytes(file, usize::MAX).await.map_err(Refusal::failed)?;
    Ok(Response::from_parts(head, body::tied_to(bytes, turn).into()))
}

async fn upload(visit: &mut Visit, operation: &'static Operation, mut request: Request) -> Answer {
    let server = Arc::clone(&visit.server);
    let kind = visit.head.headers.get(header::CONTENT_TYPE).and_then(|kind| kind.to_str().ok());
    let boundary = kind.and_then(|kind| multer::parse_boundary(kind).ok());
    let most_bytes = server.settings.service.max_upload_bytes;
    let allowed_bytes = most_bytes + if boundary.is_some() { form::MOST_OTHER_BYTES } else { 0 };
    body::check_length(&visit.body, allowed_bytes)?;

    let _turn = server.allowances.wait_for_turn(&request.visitor).await?;
    request.body = body::receive(&mut visit.body, allowed_bytes, &server.allowances.upload_memory).await?;
    let _memory = request.body.clone();
    let is_trusted = request.visitor.may.game_server;
    let check = move || {
        if let Some(boundary) = boundary {
            request.body =
                form::read(request.body, boundary, |name, value| operation.add_value(&mut request.query, name, value))?;
        }
        if request.body.len() > most_bytes {
            return Err(body::too_large(most_bytes));
        }
        check::replay(&request.body, &request.server.settings.service, is_trusted)?;
        Ok(request)
    };
    let lane = if is_trusted { Lane::Checking } else { Lane::CheckingPlayers };
    operation.route.run(server.lanes.run(lane, check).await?).await.map_err(Refusal::blaming_the_store)
}

/// Finishes any answer, even a refusal that came before the body.
pub(super) fn see_off(visit: Visit, response: &mut Response) {
    origins::add_headers(&visit, response);
    body::discard_rest(visit.body);
}

#[test]
fn the_description_has_every_operation_with_its_parameters() {
    use std::collections::BTreeSet;

    let description: serde_json::Value = serde_json::from_str(DESCRIPTION).unwrap();
    let mut described = BTreeSet::new();
    for (path, methods) in description["paths"].as_object().unwrap().iter().filter(|(path, _)| path.starts_with(PREFIX))
    {
        for (method, operation) in methods.as_object().unwrap() {
            let in_query = operation["parameters"].as_array().unwrap().iter().filter(|it| it["in"] == "query");
            let names: BTreeSet<_> = in_query.map(|parameter| parameter["name"].as_str().unwrap()).collect();
            described.insert((format!("{} {path}", method.to_uppercase()), names));
        }
    }
    let served = OPERATIONS.iter().map(|it| (it.route.name.into(), it.names.iter().copied().collect()));
    assert_eq!(described, served.collect());
}

//! A request that has passed the door, and its answer.

use std::collections::HashMap;
use std::str::FromStr;
use std::sync::Arc;

use axum::body::Bytes;
use axum::http::{Method, header};
use axum::response::{IntoResponse, Response};

use super::Shared;
use super::access::Visitor;
use super::lanes::Lane;
use super::refusal::Refusal;
use crate::scene::leash::Leash;

pub(super) type Answer = Result<Response, Refusal>;

pub(super) struct Route {
    /// Its method and its path.
    pub(super) name: &'static str,
    lane: Lane,
    answer: fn(&Request) -> Answer,
}

impl Route {
    pub(super) const fn new(name: &'static str, lane: Lane, answer: fn(&Request) -> Answer) -> Self {
        Route { name, lane, answer }
    }

    pub(super) fn method(&self) -> Method {
        if self.name.starts_with("POST") { Method::POST } else { Method::GET }
    }

    pub(super) fn path(&self) -> &'static str {
        self.name.split_once(' ').map_or("", |(_, path)| path)
    }

    pub(super) async fn run(&self, request: Request) -> Answer {
        let (server, answer) = (Arc::clone(&request.server), self.answer);
        // If the visitor leaves, this future is dropped.
        let _holder = request.leash.holder();
        server.lanes.run(self.lane, move || answer(&request)).await
    }
}

pub(super) struct Request {
    pub(super) server: Arc<Shared>,
    pub(super) visitor: Visitor,
    pub(super) query: HashMap<String, String>,
    pub(super) body: Bytes,
    pub(super) leash: Leash,
}

pub(super) fn json(body: impl ToString) -> Answer {
    json_bytes(body.to_string().into())
}

pub(super) fn json_bytes(body: Bytes) -> Answer {
    Ok(([(header::CONTENT_TYPE, "application/json")], body).into_response())
}

impl Request {
    /// An empty value counts as none, as from a form.
    pub(super) fn text(&self, name: &str) -> Option<&str> {
        self.query.get(name).map(String::as_str).filter(|value| !value.is_empty())
    }

    pub(super) fn optional<T: FromStr>(&self, name: &str) -> Result<Option<T>, Refusal> {
        self.text(name).map(str::parse).transpose().map_err(|_| Refusal::bad(format!("`{name}` is malformed")))
    }

    pub(super) fn required<T: FromStr>(&self, name: &str) -> Result<T, Refusal> {
        self.optional(name)?.ok_or_else(|| Refusal::bad(format!("`{name}` is missing")))
    }
}

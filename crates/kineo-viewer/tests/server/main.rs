//! The server over real sockets, and the plot.

mod access;
mod compare;
mod events;
mod evidence;
mod kinds;
mod levels;
mod meaning;
mod motion;
mod parents;
mod scene;
mod searching;
#[path = "../worlds/mod.rs"]
mod worlds;

use std::io::{Read, Write};
use std::net::{SocketAddr, TcpListener, TcpStream};

use kineo::{Recorder, Replay};
use kineo_viewer::{Access, Server, Source};
use serde_json::Value;

struct Site(SocketAddr);

impl Site {
    fn start(source: Source, config: &str, access: Access) -> Self {
        Site::start_with(source, config, access, |server| server)
    }

    fn start_with(source: Source, config: &str, access: Access, adjust: impl FnOnce(Server) -> Server) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let site = Site(listener.local_addr().unwrap());
        let server = adjust(Server::new(listener, source, config.parse().unwrap(), access).unwrap());
        std::thread::spawn(|| server.run());
        site
    }

    fn of(replay: Replay) -> Self {
        Site::start(Source::File(replay, "test".into()), "", Access::Local { account: None })
    }

    fn configured(file: Vec<u8>, config: &str) -> Self {
        let source = Source::File(Replay::from_bytes(file).unwrap(), "test".into());
        Site::start(source, config, Access::Local { account: None })
    }

    /// The status, and the whole response.
    fn send(&self, request: &str) -> (u16, String) {
        let response = String::from_utf8_lossy(&self.exchange(request)).into_owned();
        (response[9..12].parse().unwrap(), response)
    }

    fn exchange(&self, request: &str) -> Vec<u8> {
        let (mut stream, mut response) = (TcpStream::connect(self.0).unwrap(), Vec::new());
        // A refusal may come, and the connection close, before all is sent.
        _ = stream.write_all(request.as_bytes());
        _ = stream.read_to_end(&mut response);
        response
    }

    fn call(&self, line: &str, headers: &str, body: &str) -> (u16, String) {
        let host = if headers.contains("Host:") { String::new() } else { format!("Host: {}\r\n", self.0) };
        self.send(&format!(
            "{line} HTTP/1.1\r\nConnection: close\r\nContent-Length: {}\r\n{host}{headers}\r\n{body}",
            body.len()
        ))
    }

    fn json(&self, path: &str, headers: &str) -> Value {
        let (status, response) = self.call(&format!("GET /api/{path}"), headers, "");
        assert_eq!(status, 200, "{path}: {response}");
        serde_json::from_str(response.split_once("\r\n\r\n").unwrap().1).unwrap()
    }

    /// Downloads a span as a clip.
    fn clip(&self, from: i64, to: i64) -> Replay {
        let line = format!("GET /api/clip?from={from}&to={to} HTTP/1.1");
        let response = self.exchange(&format!("{line}\r\nConnection: close\r\nHost: {}\r\n\r\n", self.0));
        let end_of_head = b"\r\n\r\n";
        let head_length = response.windows(end_of_head.len()).position(|bytes| bytes == end_of_head).unwrap();
        Replay::from_bytes(&response[head_length + end_of_head.len()..]).unwrap()
    }
}

/// Records one entity, of id 1, at ten ticks a second.
fn record(config: &str, ticks: u32, mut fields: impl FnMut(u32, &mut Recorder<Vec<u8>>) -> Value) -> Vec<u8> {
    let mut recorder = Recorder::new(Vec::new(), &config.parse().unwrap()).unwrap();
    for tick in 0..ticks {
        recorder.tick(f64::from(tick) / 10.0).unwrap();
        let fields = fields(tick, &mut recorder);
        recorder.record("a", Some((1, fields)).filter(|(_, fields)| !fields.is_null())).unwrap();
    }
    recorder.finish().unwrap()
}

/// For a query.
fn encoded(json: Value) -> String {
    percent_encoding::utf8_percent_encode(&json.to_string(), percent_encoding::NON_ALPHANUMERIC).to_string()
}

fn numbers(list: &Value) -> Vec<f64> {
    list.as_array().unwrap().iter().filter_map(Value::as_f64).collect()
}

const WALKER: &str = "tracks.a.fields.position = { kind = 'vec3', tolerance = 0.005 }";

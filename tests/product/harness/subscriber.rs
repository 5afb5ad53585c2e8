use std::net::TcpStream;

use tungstenite::client::ClientRequestBuilder;
use tungstenite::{Message, WebSocket};

use super::{Client, PATIENCE, Value, json};

/// A `graphql-transport-ws` connection with one subscription.
pub struct Subscriber(WebSocket<TcpStream>);

impl Client {
    /// Fails with the code that the server closed with.
    pub fn subscribe(&self, selection: &str) -> Result<Subscriber, u16> {
        let host = self.url.trim_start_matches("http://");
        let stream = TcpStream::connect(host).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        let request =
            ClientRequestBuilder::new(format!("ws://{host}/api/graphql").parse().unwrap());
        let mut subscriber = Subscriber(
            tungstenite::client(request.with_sub_protocol("graphql-transport-ws"), stream)
                .unwrap()
                .0,
        );
        let authorization = self.token.as_ref().map(|token| format!("Bearer {token}"));
        subscriber.send(
            json!({ "type": "connection_init", "payload": { "Authorization": authorization } }),
        );
        assert_eq!(subscriber.receive()?["type"], "connection_ack");
        subscriber.send(json!({ "type": "subscribe", "id": "1", "payload": { "query": format!("subscription {{ {selection} }}") } }));
        Ok(subscriber)
    }
}

impl Subscriber {
    pub fn send(&mut self, message: Value) {
        self.0.send(Message::text(message.to_string())).unwrap();
    }

    fn receive(&mut self) -> Result<Value, u16> {
        match self.0.read().unwrap() {
            Message::Close(frame) => Err(frame.unwrap().code.into()),
            message => Ok(message.to_text().unwrap().parse().unwrap()),
        }
    }

    /// Returns once the server has started the subscription, which it does not acknowledge.
    pub fn started(mut self) -> Self {
        for id in ["2", "3"] {
            self.send(
                json!({ "type": "subscribe", "id": id, "payload": { "query": "{ me { id } }" } }),
            );
            while self.receive().unwrap() != json!({ "type": "complete", "id": id }) {}
        }
        self
    }

    /// The classification of the error with which the subscription is refused.
    pub fn refusal(mut self) -> Value {
        self.receive().unwrap()["payload"]["errors"][0]["extensions"]["classification"].take()
    }

    /// The code with which the server closes, unless it sends something else first.
    pub fn closing(mut self) -> Result<Value, u16> {
        self.receive()
    }

    pub fn next_value(&mut self) -> Value {
        self.next_where(|_| true)
    }

    /// The next value of the subscription that is `wanted`.
    pub fn next_where(&mut self, wanted: impl Fn(&Value) -> bool) -> Value {
        let started = std::time::Instant::now();
        loop {
            let message = self.receive().unwrap();
            assert!(
                message["payload"]["errors"].is_null() && started.elapsed() < PATIENCE,
                "{message}"
            );
            let values =
                message["payload"]["data"].as_object().into_iter().flat_map(|data| data.values());
            if let Some(value) = values.into_iter().find(|value| wanted(value)) {
                return value.clone();
            }
        }
    }
}

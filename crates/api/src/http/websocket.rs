//! Subscriptions over `graphql-transport-ws`.

use std::net::IpAddr;
use std::pin::pin;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use actix_web::web::{Data, Payload};
use actix_web::{HttpRequest, HttpResponse};
use actix_ws::{AggregatedMessage, AggregatedMessageStream, CloseReason, ProtocolError, Session};
use async_graphql::http::{WebSocket, WebSocketProtocols, WsMessage};
use async_graphql::{Executor, Request, Response, ServerError};
use futures_util::stream::{self, BoxStream};
use futures_util::{Stream, StreamExt};
use playhouse_store::Viewer;
use tokio::sync::Semaphore;
use tokio::time::{Instant, interval_at, sleep, timeout};

use super::{MAX_JSON_BYTES, credentials, graphql::caller_of, too_large};
use crate::Services;
use crate::error::ApiError;
use crate::graphql::{self, Caller, Schema};
use crate::quotas::Place;
use crate::sign_in::household_of;

const PROTOCOL: WebSocketProtocols = WebSocketProtocols::GraphQLWS;
const INIT_TIME: Duration = Duration::from_secs(30);
const KEEP_ALIVE: Duration = Duration::from_secs(25);
/// A client that reads nothing for this long is dropped.
const SEND_TIME: Duration = Duration::from_mins(1);
const MAX_OPERATIONS: usize = 32;

const UNAUTHORIZED: u16 = 4401;
const INIT_TIMEOUT: u16 = 4408;
const TOO_MANY: u16 = 4429;
const TOO_LARGE: u16 = 1009;
/// Asks the client to connect again.
const TRY_AGAIN: u16 = 1013;

pub(super) async fn connect(
    services: Data<Services>,
    schema: Data<Schema>,
    request: HttpRequest,
    body: Payload,
) -> actix_web::Result<HttpResponse> {
    let caller = caller_of(services, &request);
    let waiting = caller.services.quotas.sockets_signing_in.take(household_of(caller.address))?;
    let (response, mut socket, incoming) =
        actix_ws::handle_with_protocols(&request, body, &[PROTOCOL.sec_websocket_protocol()])?;
    let incoming = incoming
        .max_frame_size(MAX_JSON_BYTES)
        .aggregate_continuations()
        .max_continuation_size(MAX_JSON_BYTES);
    let connection = Connection {
        schema: Schema::clone(&schema),
        caller,
        signed_in: Arc::default(),
        operations: Arc::new(Semaphore::new(MAX_OPERATIONS)),
    };
    actix_web::rt::spawn(async move {
        let incoming = messages(incoming, socket.clone());
        let closing = connection.converse(incoming, &mut socket, waiting).await;
        close(socket, closing).await;
    });
    Ok(response)
}

async fn close(socket: Session, closing: Option<(u16, String)>) {
    let reason = closing.map(|(code, description)| CloseReason {
        code: code.into(),
        description: Some(description),
    });
    timeout(SEND_TIME, socket.close(reason)).await.ok();
}

/// The client's messages, until it closes. Its pings are answered on the way.
fn messages(
    incoming: AggregatedMessageStream,
    socket: Session,
) -> impl Stream<Item = actix_web::web::Bytes> {
    stream::unfold((incoming, socket), async |(mut incoming, mut socket)| {
        loop {
            let message = incoming.next().await?;
            if let Err(ProtocolError::Overflow) = message {
                close(socket, Some((TOO_LARGE, too_large()))).await;
                return None;
            }
            match message.ok()? {
                AggregatedMessage::Text(text) => {
                    return Some((text.into_bytes(), (incoming, socket)));
                }
                AggregatedMessage::Ping(bytes) => socket.pong(&bytes).await.ok()?,
                AggregatedMessage::Pong(_) => {}
                AggregatedMessage::Binary(_) | AggregatedMessage::Close(_) => return None,
            }
        }
    })
}

#[derive(Clone)]
struct Connection {
    schema: Schema,
    caller: Caller,
    /// The token of `connection_init`, and whose it was then.
    signed_in: Arc<OnceLock<(String, Viewer)>>,
    operations: Arc<Semaphore>,
}

impl Connection {
    /// Returns the code and the reason to close with. The next answer is made only when the last
    /// has been sent, so nothing piles up for a slow client.
    async fn converse(
        &self,
        incoming: impl Stream<Item = impl AsRef<[u8]>>,
        socket: &mut Session,
        waiting: Place<IpAddr>,
    ) -> Option<(u16, String)> {
        let (mut waiting, mut _place) = (Some(waiting), None);
        let signing_in = self.clone();
        let protocol = WebSocket::new(self.clone(), incoming, PROTOCOL).on_connection_init(
            async move |payload| {
                signing_in.sign_in(&payload).await?;
                Ok(async_graphql::Data::default())
            },
        );
        let (mut protocol, mut init_time) = (pin!(protocol), pin!(sleep(INIT_TIME)));
        let mut keep_alive = interval_at(Instant::now() + KEEP_ALIVE, KEEP_ALIVE);
        let mut access_changes = pin!(self.caller.services.status.access_changes());
        loop {
            let signed_in = self.signed_in.get();
            let text = tokio::select! {
                biased;
                Some(()) = access_changes.next() => match self.check_again().await {
                    Some(closing) => return Some(closing),
                    None => continue,
                },
                () = &mut init_time, if signed_in.is_none() => return Some((INIT_TIMEOUT, "No connection_init.".into())),
                _ = keep_alive.tick(), if signed_in.is_some() => match self.check_again().await {
                    Some(closing) => return Some(closing),
                    None => r#"{"type":"ping"}"#.to_owned(),
                },
                answer = protocol.next() => match answer? {
                    WsMessage::Text(text) => text,
                    WsMessage::Close(_, reason) if signed_in.is_none() => return Some((UNAUTHORIZED, short(reason))),
                    WsMessage::Close(code, reason) => return Some((code, short(reason))),
                },
            };
            if let Some((_, viewer)) = self.signed_in.get()
                && waiting.take().is_some()
            {
                match self.caller.services.quotas.sockets.take(viewer.user.id) {
                    Ok(place) => _place = Some(place),
                    Err(refusal) => return Some((TOO_MANY, refusal.to_string())),
                }
            }
            timeout(SEND_TIME, socket.text(text)).await.ok()?.ok()?;
        }
    }

    async fn sign_in(&self, payload: &serde_json::Value) -> Result<(), ApiError> {
        let mut fields = payload.as_object().into_iter().flatten();
        let header = fields
            .find(|(name, _)| name.eq_ignore_ascii_case("authorization"))
            .and_then(|(_, value)| value.as_str());
        let secret = header.and_then(credentials::bearer_in).ok_or(ApiError::NOT_SIGNED_IN)?;
        let viewer = credentials::account_of(&self.caller.services, secret)
            .await?
            .ok_or(ApiError::NOT_SIGNED_IN)?;
        self.signed_in.get_or_init(|| (secret.to_owned(), viewer));
        Ok(())
    }

    /// A connection outlives neither its token nor its access to a library.
    async fn check_again(&self) -> Option<(u16, String)> {
        let (secret, viewer) = self.signed_in.get()?;
        match credentials::account_of(&self.caller.services, secret).await.ok()? {
            None => Some((UNAUTHORIZED, ApiError::NOT_SIGNED_IN.to_string())),
            Some(now) => (now != *viewer).then(|| (TRY_AGAIN, "Access has changed.".into())),
        }
    }
}

/// A close frame has room for 123 bytes.
fn short(mut reason: String) -> String {
    reason.truncate(reason.floor_char_boundary(123));
    reason
}

#[async_graphql::async_trait::async_trait]
impl Executor for Connection {
    async fn execute(&self, request: Request) -> Response {
        self.execute_stream(request, None).next().await.unwrap_or_default()
    }

    /// Each operation is signed in afresh, as a request over HTTP is.
    fn execute_stream(
        &self,
        request: Request,
        _: Option<Arc<async_graphql::Data>>,
    ) -> BoxStream<'static, Response> {
        let Ok(place) = self.operations.clone().try_acquire_owned() else {
            let refusal = format!("A connection may run {MAX_OPERATIONS} operations at once.");
            return graphql::refusal(ServerError::new(refusal, None));
        };
        let Self { schema, caller, signed_in, .. } = self.clone();
        let responses = stream::once(async move {
            let secret = signed_in.get().map_or("", |(secret, _)| secret);
            let viewer = credentials::account_of(&caller.services, secret).await.ok().flatten();
            graphql::execute_stream(&schema, request, caller, viewer)
        });
        responses.flatten().inspect(move |_| _ = &place).boxed()
    }
}

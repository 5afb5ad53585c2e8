//! A message in AMQP's terms. The headers of a dead letter are Ister's.

use lapin::BasicProperties;
use lapin::message::Delivery;
use lapin::types::{AMQPValue, FieldTable};
use playhouse_model::{Failure, MessageId, QueueName, Timestamp};
use playhouse_store::Message;

use crate::delivery::Receipt;

const PERSISTENT: u8 = 2;
const FAILED_ATTEMPTS: &str = "x-failed-attempts";
const FAILED_AT: &str = "x-failed-at";
const ERROR: &str = "x-exception-message";
const ORIGINAL_QUEUE: &str = "x-original-routingKey";

pub(super) fn properties_of(message: &Message) -> BasicProperties {
    let mut headers = FieldTable::default();
    if message.failed_attempts > 0 {
        headers.insert(FAILED_ATTEMPTS.into(), AMQPValue::LongInt(message.failed_attempts));
    }
    if let Some(Failure { queue, error, at }) = &message.failure {
        let text = |text: &str| AMQPValue::LongString(text.into());
        headers.insert(ERROR.into(), text(error));
        // The error holds its chain of causes, which is all the trace there is.
        headers.insert("x-exception-stacktrace".into(), text(error));
        headers.insert("x-original-exchange".into(), text(""));
        headers.insert(ORIGINAL_QUEUE.into(), text(&queue.0));
        headers.insert(FAILED_AT.into(), AMQPValue::LongLongInt(at.0));
    }
    BasicProperties::default()
        .with_delivery_mode(PERSISTENT)
        .with_content_type("application/json".into())
        .with_message_id(message.message_id.to_string().into())
        .with_headers(headers)
}

/// Other programs can publish too, so every property may be absent.
pub(super) fn read(queue: &QueueName, delivery: Delivery) -> (Receipt, Message) {
    let properties = &delivery.properties;
    let header = |name: &str| properties.headers().as_ref()?.inner().get(name);
    let text = |name| Some(header(name)?.as_long_string()?.to_string());
    let failure =
        text(ORIGINAL_QUEUE).filter(|_| *queue == QueueName::dead_letter()).map(|original| {
            Failure {
                queue: QueueName(original),
                error: text(ERROR).unwrap_or_default(),
                at: header(FAILED_AT)
                    .and_then(AMQPValue::as_long_long_int)
                    .map_or(Timestamp::EPOCH, Timestamp),
            }
        });
    let mut message = Message {
        failed_attempts: header(FAILED_ATTEMPTS).and_then(AMQPValue::as_long_int).unwrap_or(0),
        interrupted: delivery.redelivered,
        failure,
        ..Message::new(queue.clone(), delivery.data)
    };
    let id = properties.message_id().as_ref().and_then(|id| id.as_str().parse().ok());
    // A dead letter must have the same id each time that it is looked at.
    let stand_in = || (*queue == QueueName::dead_letter()).then(|| MessageId(message.digest().0));
    message.message_id = id.or_else(stand_in).unwrap_or(message.message_id);
    (Receipt::Rabbit(delivery.acker), message)
}

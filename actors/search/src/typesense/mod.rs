//! An index on a Typesense server. An alias names the live collection, which holds its own offset.

mod client;

use std::sync::Arc;

use anyhow::{Result, bail, ensure};
use futures_util::future::BoxFuture;
use itertools::Itertools;
use playhouse_model::{ItemId, LibraryId, MessageId};
use playhouse_store::search::Offset;
use reqwest::Method;
use serde::Deserialize;
use serde_json::{Value, json};

use self::client::{Client, parse};
use crate::TypesenseSettings;
use crate::document::Document;
use crate::index::{Basis, Candidate, Draft, Index, read_stamp, stamp};
use crate::words::Phrase;

const ALIAS: &str = "playhouse";
const COLLECTION_PREFIX: &str = "playhouse-index-";
/// The document that holds the offset. It is in no library, so no search finds it.
const OFFSET_ID: &str = "offset";
/// Typesense takes 4,000 characters of query string.
const IDS_PER_DELETE: usize = 90;

pub(crate) struct Typesense(Arc<Client>);

#[derive(Deserialize)]
struct Collection {
    name: String,
}

#[derive(Deserialize)]
struct Answers {
    results: [Answer; 1],
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Answer {
    Found { hits: Vec<Hit> },
    Failed { error: String },
}

#[derive(Deserialize)]
struct Hit {
    document: Titled,
}

#[derive(Deserialize)]
struct Titled {
    id: ItemId,
    titles: Vec<Phrase>,
}

impl Typesense {
    pub fn new(settings: TypesenseSettings) -> Self {
        Self(Arc::new(Client::new(settings)))
    }

    async fn search(
        &self,
        words: &str,
        libraries: &[LibraryId],
        limit: usize,
    ) -> Result<Vec<Candidate>> {
        let search = json!({
            "collection": ALIAS,
            "q": words,
            "query_by": "titles,joined,context",
            "query_by_weights": "3,2,1",
            "filter_by": format!("libraries:=[{}]", libraries.iter().join(",")),
            "sort_by": "_text_match:desc,bulk:asc",
            "drop_tokens_threshold": 0,
            "include_fields": "id,titles",
            "highlight_fields": "none",
            "per_page": limit,
        });
        let Answers { results: [answer] } = self.0.search(search).await?;
        let candidates = |Hit { document: Titled { id, titles } }| {
            titles.into_iter().map(move |title| Candidate { id, title })
        };
        match answer {
            Answer::Found { hits } => Ok(hits.into_iter().flat_map(candidates).collect()),
            Answer::Failed { error } => bail!("Typesense cannot search: {error}"),
        }
    }

    async fn create_collection(&self) -> Result<String> {
        let name = format!("{COLLECTION_PREFIX}{}", MessageId::generate());
        let fields = [
            ("item", "string"),
            ("libraries", "string[]"),
            ("titles", "string[]"),
            ("joined", "string[]"),
            ("context", "string[]"),
            ("bulk", "int32"),
        ];
        let fields = fields.map(|(name, kind)| json!({ "name": name, "type": kind }));
        let schema = json!({ "name": name, "fields": fields });
        self.0.write(Method::POST, "collections", schema.to_string()).await?;
        Ok(name)
    }
}

impl Index for Typesense {
    fn is_shared(&self) -> bool {
        true
    }

    fn offset(&self) -> BoxFuture<'_, Result<Option<Offset>>> {
        Box::pin(async {
            let path = format!("collections/{ALIAS}/documents/{OFFSET_ID}");
            let document: Option<Value> = self.0.get(&path).await?;
            Ok(document.and_then(|document| read_stamp(document["stamp"].as_str()?)))
        })
    }

    fn begin(&self, basis: Basis) -> BoxFuture<'_, Result<Box<dyn Draft>>> {
        Box::pin(async move {
            let collection = match basis {
                Basis::Live => ALIAS.to_owned(),
                Basis::Empty => {
                    drop_unused_collections(&self.0).await?;
                    self.create_collection().await?
                }
            };
            Ok(Box::new(Import { client: self.0.clone(), collection }) as Box<dyn Draft>)
        })
    }

    fn find<'a>(
        &'a self,
        query: &'a Phrase,
        libraries: &'a [LibraryId],
        limit: usize,
    ) -> BoxFuture<'a, Result<Vec<Candidate>>> {
        Box::pin(async move {
            let found = self.search(query.as_str(), libraries, limit).await?;
            if found.is_empty() && query.words().count() > 1 {
                // Forgives a typo in a short word, and spaces in the wrong place.
                return self.search(&query.joined(), libraries, limit).await;
            }
            Ok(found)
        })
    }
}

/// The one that was live before, and those of rebuilds that were cut short.
async fn drop_unused_collections(client: &Client) -> Result<()> {
    let alias: Value = client.get(&format!("aliases/{ALIAS}")).await?.unwrap_or_default();
    let collections: Vec<Collection> = client.get("collections").await?.unwrap_or_default();
    for Collection { name } in collections {
        if name.starts_with(COLLECTION_PREFIX) && alias["collection_name"] != name {
            client.write(Method::DELETE, &format!("collections/{name}"), String::new()).await?;
        }
    }
    Ok(())
}

struct Import {
    client: Arc<Client>,
    collection: String,
}

impl Import {
    async fn upsert(&self, documents: Vec<Value>) -> Result<()> {
        if documents.is_empty() {
            return Ok(());
        }
        let path = format!("collections/{}/documents/import?action=upsert", self.collection);
        let reply = self.client.write(Method::POST, &path, documents.iter().join("\n")).await?;
        // The status is 200 even when lines have failed.
        for line in reply.lines() {
            let outcome: Value = parse(line)?;
            ensure!(outcome["success"] == true, "Typesense refused an item: {}", outcome["error"]);
        }
        ensure!(reply.lines().count() == documents.len(), "Typesense took only some of the items");
        Ok(())
    }
}

fn as_json(document: &Document) -> Value {
    let several_words = document.titles.iter().filter(|title| title.words().count() > 1);
    json!({
        "id": document.id,
        "item": document.id,
        "libraries": document.libraries,
        "titles": document.titles,
        "joined": several_words.map(Phrase::joined).collect_vec(),
        "context": document.context,
        "bulk": document.titles.iter().map(|title| document.bulk(title)).min(),
    })
}

impl Draft for Import {
    fn put(&mut self, documents: Vec<Document>, gone: Vec<ItemId>) -> BoxFuture<'_, Result<()>> {
        Box::pin(async move {
            for ids in gone.chunks(IDS_PER_DELETE) {
                let filter = format!("item:%3D%5B{}%5D", ids.iter().join(","));
                let path = format!("collections/{}/documents?filter_by={filter}", self.collection);
                self.client.write(Method::DELETE, &path, String::new()).await?;
            }
            self.upsert(documents.iter().map(as_json).collect()).await
        })
    }

    fn commit(self: Box<Self>, offset: Offset) -> BoxFuture<'static, Result<()>> {
        Box::pin(async move {
            let holder = json!({
                "id": OFFSET_ID, "stamp": stamp(offset), "item": OFFSET_ID,
                "libraries": [], "titles": [], "joined": [], "context": [], "bulk": 0,
            });
            self.upsert(vec![holder]).await?;
            if self.collection != ALIAS {
                let target = json!({ "collection_name": self.collection }).to_string();
                self.client.write(Method::PUT, &format!("aliases/{ALIAS}"), target).await?;
                drop_unused_collections(&self.client).await?;
            }
            Ok(())
        })
    }
}

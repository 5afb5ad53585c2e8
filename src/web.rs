//! Serves the web UI from inside the binary.

use actix_web::http::{Method, header};
use actix_web::{HttpRequest, HttpResponse};
use rust_embed::Embed;

#[derive(Embed)]
#[folder = "$WEB_DIST"]
struct Files;

/// Nothing comes from other hosts, and no script is inline. A chapter of an EPUB is a `blob:` frame,
/// which inherits this: it needs the book's own styles, and a script of the reader's.
const POLICY: &str = "default-src 'self'; script-src 'self' blob:; style-src 'self' blob: 'unsafe-inline'; \
    img-src 'self' data: blob:; media-src 'self' data: blob:; font-src 'self' data: blob:; \
    worker-src 'self' blob:; frame-src blob:; object-src 'none'; base-uri 'self'; \
    form-action 'self'; frame-ancestors 'none'";

/// Any address that is not a file is a page, which the UI's router finds.
pub async fn page_or_file(request: HttpRequest) -> HttpResponse {
    let path = request.path().trim_start_matches('/');
    // Vite puts a hash of the content in these names.
    let is_hashed = path.starts_with("assets/");
    let is_page = !is_hashed && !path.starts_with(".well-known/");
    let file = Files::get(path).or_else(|| Files::get("index.html").filter(|_| is_page));
    match (file, request.method()) {
        (Some(file), &Method::GET | &Method::HEAD) => HttpResponse::Ok()
            .content_type(file.metadata.mimetype())
            .insert_header((
                header::CACHE_CONTROL,
                if is_hashed { "max-age=31536000, immutable" } else { "no-cache" },
            ))
            .insert_header((header::CONTENT_SECURITY_POLICY, POLICY))
            .body(file.data),
        _ => HttpResponse::NotFound().finish(),
    }
}

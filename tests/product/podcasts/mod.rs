//! Podcasts.

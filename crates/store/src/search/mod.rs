//! The change log, and what search indexes read from the catalogue.

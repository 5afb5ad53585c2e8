mod anchors;
mod any_input;
mod keys;
mod tables;

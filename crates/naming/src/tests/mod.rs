mod anchors;
mod keys;
mod tables;

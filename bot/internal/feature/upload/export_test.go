package upload

// Keep lets a test store files that are too large to hold a world.
var Keep = keep

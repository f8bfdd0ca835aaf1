use generated::reload as shaders;

fn make_pipeline(_: &[u32]) {}

// The example.

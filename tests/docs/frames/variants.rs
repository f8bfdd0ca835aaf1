use generated::variants as shaders;

// The example.

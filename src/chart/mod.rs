//! Data to geometry: scales, ticks and downsampling.

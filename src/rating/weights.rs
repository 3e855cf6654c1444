pub const BIAS: f64 = 0.0;
pub const SLOPE: f64 = 1.0;
pub const LEVEL_STARTS: [u16; 4] = [200, 400, 600, 800];
pub const WEIGHTS: super::Features = [0.1; 24];

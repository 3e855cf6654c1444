//! Which form of a solution is printed, and in what order.

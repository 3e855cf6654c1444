//! Answers in a model's reply.

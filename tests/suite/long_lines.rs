//! Lines of very many points.

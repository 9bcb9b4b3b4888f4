//! Collision for people who write their own game engines, in 2D and 3D.

"""What contacts mean. The Collision system joins the world to the physics kernel through these."""

"""The judge as the page drives it. `calls` is what the page asks."""

"""The one `Client` under every interface, and the state that they show."""

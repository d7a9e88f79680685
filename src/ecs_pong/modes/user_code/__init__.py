"""Python that a user asks for by name: plug-ins and bots. No mode file can load any."""

"""How a rule's result depends on its inputs."""

"""Advanced Command & Control: leaders, initiative and Command Points."""

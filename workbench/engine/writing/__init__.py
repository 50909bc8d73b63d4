"""Writing a rule: definitions, `play`, dice, inputs, settings, verdicts and lengths."""

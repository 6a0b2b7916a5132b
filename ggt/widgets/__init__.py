"""The public functions that give a widget. Each checks its arguments, and hosts a screen."""

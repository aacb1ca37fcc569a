"""What a web page gives Muster, when Python runs in it: templates/browser/ is the other half."""

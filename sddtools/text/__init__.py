"""Words that readers and writers share: frequencies, figures and lists."""

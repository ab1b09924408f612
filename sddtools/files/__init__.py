"""What every format needs of files: text, zips, XML and YAML."""

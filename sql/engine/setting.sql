select current_setting({{ name | literal }})

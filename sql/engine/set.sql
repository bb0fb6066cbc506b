set {{ name }} = {{ value | literal }}

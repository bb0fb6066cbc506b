from sqlmine.commands.main import main

main()

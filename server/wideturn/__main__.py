from wideturn.cli import main

main()

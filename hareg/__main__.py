from hareg.cli import main

main()

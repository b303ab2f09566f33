"""`python -m tippingpoint` is the `tippingpoint` command."""

from .cli import main

if __name__ == "__main__":
    main()

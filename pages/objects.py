from visrec.ui import page

page.lab("objects")

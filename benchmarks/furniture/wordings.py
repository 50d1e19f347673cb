"""Model-written furniture. `{name}`, `{other}`, `{address}` and `{quoted}` are filled in for each text.

The rules were written and corrected with the DEVELOPMENT wordings in view. The UNSEEN ones were written after the
rules, and no rule or phrase list has been changed to suit them. Whoever does so must write new ones.
"""

NAMES = {
    "en": ("Alison Pryce", "Martin Okafor"),
    "es": ("Lucía Beltrán", "Andrés Quiroga"),
    "el": ("Ελένη Μαρκάκη", "Νίκος Βλάχος"),
}

DEVELOPMENT = {
    "disclaimer": {
        "en": [
            "This email and any files transmitted with it are confidential and intended solely for the use of the"
            " individual to whom they are addressed. If you have received this email in error, please notify the "
            "sender and delete it. Any unauthorised copying or disclosure is prohibited.",
            "CONFIDENTIALITY NOTICE: The information in this message may be legally privileged. It is meant only "
            "for the addressee.\n\nWe accept no liability for damage caused by any virus. Views expressed are "
            "those of the author and not necessarily those of the firm.\n\nPlease consider the environment before"
            " printing.",
            "Important: what you are reading was sent in confidence to the person named above. Should it have "
            "reached you by mistake, kindly tell us straight away, then erase every copy. You must not pass it on"
            " or act upon it. Nothing in this communication forms a contract with Weller Marsh LLP.",
            "The council may monitor incoming and outgoing mail. This correspondence could be released under the "
            "Freedom of Information Act. Although it was scanned before sending, we cannot guarantee that "
            "attachments are safe, and you open them at your own risk.",
        ],
        "es": [
            "Este mensaje y sus archivos adjuntos van dirigidos exclusivamente a su destinatario y pueden "
            "contener información confidencial. Si lo ha recibido por error, le rogamos que lo comunique al "
            "remitente y proceda a su destrucción. Queda prohibida su divulgación sin autorización.",
            "AVISO LEGAL: De conformidad con la normativa de protección de datos, le informamos de que sus datos "
            "personales se tratan de forma confidencial. Puede ejercer sus derechos de acceso y rectificación "
            "ante el responsable del tratamiento. Si no es el destinatario de este correo, elimínelo.",
            "La información que contiene el presente correo es de carácter reservado y solo puede ser leída por "
            "la persona a quien se dirige. En caso de haberle llegado por equivocación, avísenos cuanto antes y "
            "bórrelo de su equipo, sin conservar copia alguna.",
            "Le recordamos que las comunicaciones por Internet no son seguras, por lo que la entidad no asume "
            "responsabilidad alguna por alteraciones de este mensaje. Su difusión a terceros no está permitida y "
            "puede ser perseguida conforme a la legislación vigente.",
        ],
        "el": [
            "Το παρόν μήνυμα και τα συνημμένα αρχεία είναι εμπιστευτικά και προορίζονται αποκλειστικά για τον "
            "παραλήπτη. Αν το λάβατε κατά λάθος, παρακαλούμε να ειδοποιήσετε τον αποστολέα και να το διαγράψετε. "
            "Απαγορεύεται η αντιγραφή ή διανομή του.",
            "ΑΠΟΠΟΙΗΣΗ ΕΥΘΥΝΗΣ: Οι πληροφορίες αυτού του μηνύματος ενδέχεται να είναι απόρρητες. Η εταιρεία δεν "
            "φέρει ευθύνη για ιούς ή αλλοιώσεις. Εάν δεν είστε ο αποδέκτης, κάθε χρήση ή αναπαραγωγή είναι "
            "παράνομη.",
            "Η επικοινωνία αυτή απευθύνεται μόνο στο πρόσωπο που αναγράφεται παραπάνω και καλύπτεται από το "
            "επαγγελματικό απόρρητο. Σε περίπτωση που έφτασε σε εσάς εκ παραδρομής, ενημερώστε μας αμέσως και "
            "καταστρέψτε κάθε αντίγραφο.",
            "Η τράπεζα δεν εγγυάται την ακεραιότητα των ηλεκτρονικών επικοινωνιών. Το περιεχόμενο του παρόντος "
            "δεν τη δεσμεύει και δεν αποτελεί επενδυτική συμβουλή. Η επεξεργασία προσωπικών δεδομένων γίνεται "
            "κατά τον νόμο.",
        ],
    },
    "signature": {
        "en": [
            "Kind regards,\n{name}\nSenior Analyst, Harbour & Finch Ltd\nTel: +44 20 7946 0123\n{address}",
            "-- \n{name} | Department of Geography\nhttps://example.org/staff\n\nSent from my iPhone",
            "With every good wish,\n\n{name} (she/her)\nHead of Collections\nThe Tanner Museum, 14 Quay Street, "
            "Bristol\nM 07700 900123 | W www.example.org\nI work Mondays to Thursdays.",
            "____________________\nDr {name}, FRCS\nConsultant in Orthopaedics\nExt. 4471",
        ],
        "es": [
            "Un saludo,\n\n{name}\nJefa de Administración\nGestoría del Puerto, S.L.\nTel. 912 345 678",
            "--\n{name}\nDepartamento de Compras\n{address}\n\nEnviado desde mi móvil",
            "Quedo a su disposición.\nAtte.,\n{name}\nAbogada col. 4471\nC/ Mayor 14, 2º B - 28013 Madrid\n{address}",
            "{name} · Coordinación de proyectos\nFundación Río Claro\nMóvil: +34 600 123 456\nSíguenos en redes",
        ],
        "el": [
            "Με εκτίμηση,\n{name}\nΥπεύθυνη Λογιστηρίου\nΤηλ.: 210 1234567\n{address}",
            "{name}\nΤμήμα Προμηθειών\nΑιγαίο Α.Ε.\n\nΣτάλθηκε από το iPhone μου",
            "Στη διάθεσή σας,\n\n{name}\nΔικηγόρος παρ' Αρείω Πάγω\nΣταδίου 14, 105 64 Αθήνα\nΚιν. 694 123 4567",
            "=====\nΔρ {name}\nΕπίκουρη Καθηγήτρια, Τμήμα Φυσικής\ne-mail: {address}",
        ],
    },
    "headers": {
        "en": [
            "From: {name} <{address}>\nTo: {other}\nDate: Mon, 4 Mar 2024 09:12:44 +0000\nSubject: Re: the matter"
            " of the lease\nMessage-ID: <8841@example.org>\nContent-Type: text/plain; charset=UTF-8",
            "From: {name}\nSent: Monday, March 4, 2024 9:12 AM\nTo: {other}\nCc: Accounts\nSubject: RE: Next steps",
            'Subject: Minutes and actions\nFrom: "{name}" <{address}>\nDate: 04/03/2024, 09:12\nTo: {other},\n Board',
        ],
        "es": [
            "De: {name} <{address}>\nEnviado el: lunes, 4 de marzo de 2024 9:12\nPara: {other}\nAsunto: RE: Contrato",
            "Asunto:\tActa de la reunión\nFecha:\tMon, 4 Mar 2024 09:12\nDe:\t{name}\nOrganización:\tRío "
            "Claro\nPara:\t{other}",
        ],
        "el": [
            "Από: {name} <{address}>\nΣτάλθηκε: Δευτέρα, 4 Μαρτίου 2024 9:12 πμ\nΠρος: {other}\nΘέμα: ΑΠ: Σύμβαση",
            "ΑΠΟ: {name}\n\nΠΡΟΣ: {other}\n\nΗΜΕΡΟΜΗΝΙΑ: 4 Μαρτίου 2024\n\nΘΕΜΑ: Πρακτικά συνεδρίασης",
        ],
    },
    "reply": {
        "en": [
            "On Mon, 4 Mar 2024 at 09:12, {other} <{address}> wrote:\n{marked}",
            "-----Original Message-----\nFrom: {other}\nSent: 04 March 2024 09:12\nTo: {name}\nSubject: "
            "Lease\n\n{quoted}",
            "---------- Forwarded message ---------\nFrom: {other} <{address}>\nDate: Mon, 4 Mar 2024\n\n{quoted}",
            "On Monday, 4 March 2024, 09:12:44 GMT, {other}\n<{address}> wrote:\n\n\n{quoted}",
            "Begin forwarded message:\n\n*From:* {other}\n*Subject:* Lease\n*Date:* 4 March 2024\n\n{quoted}",
        ],
        "es": [
            "El lun, 4 mar 2024 a las 9:12, {other} (<{address}>) escribió:\n\n{quoted}",
            "________________________________\nDe: {other}\nEnviado: lunes, 4 de marzo\nAsunto: Contrato\n\n{quoted}",
            "{other} escribió el 04/03/2024 a las 9:12:\n{quoted}",
            "El 4/3/24, {other} nos decía:\n{marked}",
        ],
        "el": [
            "Στις Δευ 4 Μαρ 2024 στις 9:12 π.μ., ο/η {other} <{address}> έγραψε:\n{marked}",
            "-------- Αρχικό μήνυμα --------\nΑπό: {other}\nΗμερομηνία: 4/3/24 09:12\nΘέμα: Σύμβαση\n\n{quoted}",
            "Την Δευτέρα, 4 Μαρτίου 2024, 09:12, ο χρήστης {other} έγραψε:\n\n{quoted}",
            "{other} έγραψε:\n{marked}",
        ],
    },
    "chat": {
        "any": [
            "04/03/2024, {time} - {name}: {message}",
            "[4/3/24, {time}:07] {name}: {message}",
            "[{time}] {name}: {message}",
            "Mar 4, 2024 {time} - {name}: {message}",
            "{name}, [04.03.2024 {time}]\n{message}\n",
            "2024-03-04 {time}:07 <{name}> {message}",
            "{name} — 04/03/2024 {time}\n{message}",
        ],
    },
    "code": {
        "any": [
            "```python\ndef load(path):\n    with open(path) as file:\n        return [line.split() for line in "
            "file]\n```",
            "    for (int i = 0; i < n; i++) {{\n        total += weights[i] * values[i];\n    }}\n    return "
            "total / n;",
            'rows <- read.csv("visits.csv")\nfit <- lm(cost ~ age + region, data = rows)\nsummary(fit)\nplot(fit)',
            "SELECT region, COUNT(*) AS visits\nFROM patient_visits\nWHERE cost > 100\nGROUP BY region\nORDER BY "
            "visits;",
            "const rows = await fetch(url).then((r) => r.json());\nrows.forEach((row) => {{\n  if (!row.id) "
            "return;\n  console.log(row.name);\n}});",
            '$ cd /var/log\n$ grep -c "timeout" app.log\n17\n$ tail -n 2 app.log | cut -d" " -f1',
        ],
    },
}

UNSEEN = {
    "disclaimer": {
        "en": [
            "NOTICE TO RECIPIENT: this note and whatever is enclosed with it belong to Castellan Group and may "
            "hold trade secrets. Anyone other than the person it was written for should stop reading, let the "
            "sender know and discard it. Forwarding it without our written consent is forbidden.",
            "Our firm is authorised and regulated by the Solicitors Regulation Authority. Beware of fraud: we "
            "will never change our bank details by email. We do not accept service of documents by email, and "
            "take no responsibility if you transfer money to the wrong account.",
        ],
        "es": [
            "Advertencia: este envío electrónico está amparado por el secreto de las comunicaciones. Si usted no "
            "es la persona indicada, sepa que leerlo, copiarlo o reenviarlo está prohibido por la ley; devuélvalo"
            " al emisor y suprímalo.",
            "Responsable: Talleres Norte, S.A. Finalidad: gestionar la relación comercial. Sus datos no se "
            "cederán a terceros salvo obligación legal. Tiene derecho de acceso, rectificación y supresión, según"
            " se explica en nuestra política de privacidad.",
        ],
        "el": [
            "Προσοχή: το ηλεκτρονικό αυτό μήνυμα περιέχει στοιχεία που προστατεύονται από τον νόμο. Όποιος το "
            "παραλάβει χωρίς να είναι ο σωστός αποδέκτης οφείλει να το σβήσει και να μην το γνωστοποιήσει σε "
            "τρίτους, ειδοποιώντας τον αποστολέα.",
            "Οι απόψεις που διατυπώνονται ανήκουν στον συντάκτη και δεν εκφράζουν απαραίτητα το Ίδρυμα, το οποίο "
            "δεν ευθύνεται για τυχόν ζημία από τη χρήση του μηνύματος ή των συνημμένων του.",
        ],
    },
    "signature": {
        "en": [
            "Speak soon,\n{name}\n\nOperations Lead | Brightwater Housing\nt: 0161 496 0000  e: "
            "{address}\nWinner, Regional Landlord of the Year 2023",
            "Thanks!\n\n{name}, PhD\nSchool of Earth Sciences\nUniversity of Northbridge",
        ],
        "es": [
            "Sin otro particular, reciba un saludo.\n\nFdo.: {name}\nSecretaría General\nTfno. 954 00 11 22",
            "Saludos,\n{name}\n\n*Clínica Los Olmos*\nAvda. de la Paz, 3 (Logroño)\nwww.example.org",
        ],
        "el": [
            "Ευχαριστώ και καλή σας μέρα,\n{name}\nΓραμματεία Διεύθυνσης\nτηλ. 2310 998877, φαξ 2310 998878",
            "--\n{name}, MSc\nΠολιτικός Μηχανικός ΕΜΠ\nΛεωφ. Κηφισίας 20, Μαρούσι",
        ],
    },
    "headers": {
        "en": [
            "Return-Path: <{address}>\nReceived: from mx.example.org by mail.example.org;\n\tMon, 4 Mar 2024 "
            "09:12:44 +0000\nX-Mailer: Thunderbird 115\nFrom: {name}\nTo: {other}\nSubject: Rota",
        ],
        "es": [
            "Remitente: {name}\nDestinatarios: {other}\nFecha de envío: 04/03/2024 09:12\nAsunto: Turnos",
        ],
        "el": [
            "Θέμα: Βάρδιες\nΑποστολέας: {name} <{address}>\nΗμερομηνία: 04/03/2024 09:12\nΠαραλήπτης: {other}",
        ],
    },
    "reply": {
        "en": [
            "On 4 Mar 2024, at 09:12, {other} <{address}> wrote:\n\n{quoted}",
            "From: {other} [mailto:{address}]\nSent: Monday 4 March\nTo: {name}\n\n{quoted}",
        ],
        "es": [
            "----- Mensaje reenviado -----\n\n{quoted}",
            "El 4 de marzo de 2024, 9:12, {other}\n<{address}> escribió:\n{marked}",
        ],
        "el": [
            "Στις 4/3/2024 9:12 π.μ., ο/η {other} έγραψε:\n{quoted}",
            "Από: {other}\nΕστάλη: Δευτέρα 4 Μαρτίου\nΠρος: {name}\n\n{quoted}",
        ],
    },
    "chat": {
        "any": [
            "{name}  {time} AM\n{message}\n",
            "({time}:07) {name}: {message}",
            "lunes, 4 de marzo de 2024, {time} | {name}: {message}",
        ],
    },
    "code": {
        "any": [
            "func total(xs []int) int {{\n\tsum := 0\n\tfor _, x := range xs {{\n\t\tsum += x\n\t}}\n\treturn sum\n}}",
            "import csv\n\nwith open('a.csv') as f:\n    for row in csv.reader(f):\n        "
            "print(row[0])\n\nprint('done')",
            '<ul class="menu">\n  <li><a href="/">Home</a></li>\n  <li>About</li>\n</ul>',
        ],
    },
}

GUTENBERG = (
    "The Project Gutenberg eBook of Collected Papers, by {name}\n\nThis eBook is for the use of anyone anywhere at no "
    "cost.\n\nTitle: Collected Papers\n\n*** START OF THE PROJECT GUTENBERG EBOOK COLLECTED PAPERS ***\n\nProduced by "
    "{other} and volunteers\n\n{text}\n\n*** END OF THE PROJECT GUTENBERG EBOOK COLLECTED PAPERS ***\n\nUpdated "
    "editions will replace the previous one, and the old editions will be renamed."
)
